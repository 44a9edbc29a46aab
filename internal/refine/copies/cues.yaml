# Words that tell a repost from another edition, or from another place's text.

# A title's part up to one of these only says that the text is passed on.
forwarding: [转发, 转载, 轉載, 转自]

# A short first or last sentence with one of these is the site's, not the document's.
editorial: [责任编辑, 责编, 编辑, 来源, 转载, 转自, 审核, 校对, 供稿, 原标题, 原文链接, 免责声明, 版权, 扫一扫,
  "fuente:", publicado por, publicado originalmente, "editor:", "editado por", derechos reservados,
  "источник:", "редактор:", по материалам, перепечат,
  "source:", edited by, originally published, reposted, rights reserved]

# Extra text with one of these makes another edition.
edition: [修正, 修订, 修改, 废止, 施行, 条例第, modific, derog, artículo, disposición, редакци, изменени, статья, amend, repeal]

# A dated line with one of these, before the first article, tells of an amendment that the text includes.
amended: [修正, 修订, 修改, modificad, modificación, consolidad, редакци, ред., amended]
first: [第一条, 第1条, artículo 1, artículo primero, статья 1, article 1]

# Characters that end the name of a place or body.
places: 省市县区州盟旗镇乡村局厅委部院

# Characters that spell numbers.
numerals: 〇零一二三四五六七八九十百千万两
