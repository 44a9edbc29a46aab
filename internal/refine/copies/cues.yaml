# Words by which a site frames a text that it publishes. They count only at the
# start of a short first or last sentence, never inside one. All are lower case.

# A title's part up to one of these only says that the text is passed on.
forwarding: [转发, 转载, 轉載, 转自]

# Labels of credits: a colon, a slash or a bar follows them.
credits: [责任编辑, 责编, 编辑, 编审, 主编, 校对, 录入, 排版, 初审, 复审, 终审, 一审一校, 来源, 信息来源, 文章来源, 稿件来源, 本文来源, 转自, 转载自, 供稿, 供稿单位,
  作者, 记者, 通讯员, 摄影, 原标题, 原文链接, 原文地址, 免责声明, 版权声明, 发布时间, 发布日期, 更新时间, 浏览次数, 访问量, 阅读量, 点击数, 字号, 字体, 分享到, 关键词, 标签, 上一篇, 下一篇,
  fuente, fuente original, autor, autora, editor, editora, redacción, foto, fotografía, publicado, fecha de publicación, visitas, etiquetas, compartir, aviso legal,
  источник, автор, редактор, фото, текст, опубликовано, дата публикации, просмотров, теги, поделиться, читайте также,
  source, author, photo, image, published, views, tags, share, disclaimer]

# Openings of sentences in which a site speaks of its own page.
notices: [本文由, 本文转, 本文来源, 本文来自, 本文摘自, 本文系, 本文仅, 本文版权, 文章转, 文章来自, 转载请, 转载自, 如需转载, 如有侵权, 未经授权, 版权所有, 版权归, 扫一扫, 扫码, 打印本页, 关闭窗口, 关闭本页, 分享到,
  publicado por, publicado originalmente, publicado en, editado por, artículo publicado, noticia publicada, este artículo fue publicado, este artículo se publicó, reproducido, tomado de, con información de, todos los derechos, ©,
  по материалам, по информации сайта, перепечат, при перепечатке, при использовании материалов, материал подготовлен, материал опубликован, все права,
  edited by, originally published, this article was, reposted, all rights reserved, copyright]

# Openings that may be the site's words or the document's. Two copies may not disagree in them.
doubtful: [本站, 本网, 本平台, 本公众号, 更多, 欢迎关注, 详情请, 以上内容, este sitio, este portal, esta web, más información, síguenos, suscríbete,
  подписывайтесь, подробнее, наш сайт, this site, follow us, subscribe, read more]

# Labels of values that change at every visit.
volatile: [浏览, 阅读, 点击, 访问, 人气, 查看次数, 已读, 围观, 热度, 点赞, 评论数, 下载次数, 在线人数, 当前时间, 服务器时间, 打印时间, 生成时间, 验证码,
  visita, vistas, visto, visualizaciones, lectura, leído, descargas, accesos, hora actual, generado,
  просмотр, прочт, посещ, посетител, скачиван, текущее время, сгенерирован,
  view, hits, visit, reads, likes, downloads, current time, generated, token, nonce, session, request id]

# Words beside a count of times that make it a page's counter, and beside a temperature that make it the weather.
tallies: [浏览, 阅读, 点击, 已下载, 已被, leíd, vist, descargad, прочит, просмотр, скачан, read, view, download]
weather: [天气, 今日, 晴, 多云, el tiempo, hoy, ahora, погода, сегодня, сейчас, weather, today]

# Characters that spell numbers.
numerals: 〇零一二三四五六七八九十百千万两
