# How each language says what a document does to another. Cues are lower case,
# and a cue in letters matches the start of a word.
#
# before:     the nearest of these before a mention sets its relation
# after:      else the first of these after it, in the same clause
# described:  what follows describes another document, except in a title
# resumed:    the sentence returns to its list after such a description
# ended:      the cue before it belonged to the history of the document that follows
# withheld:   right before a repeal's cue: it is denied, only proposed, or only for a time
# supposed:   right after a repeal's cue that follows its target: the repeal is only spoken of
# oblique:    a kind in one of these forms names what another thing belongs to, so that the act itself is not repealed
# partial:    between a repeal's cue and its target: only a part is repealed, which amends the document
# excepted:   after a repeal's target: a part stays in force
# conditional: the repeal waits for an event with no known day, unless one of "own" follows shortly and names this very text
# opens:      a verb whose repeal is completed only after its target
# announces:  the mentions follow in the next paragraphs
# note:       a paragraph with one of these is an editor's note on the text
# draft:      a title with one of these changes nothing yet
# issuing:    a number that one of these follows as a word of its own is the order that issued this very text
# quoted:     a quoted title is a document when it ends with one of these
# titled:     or when it starts with one of these, as a word, and a kind stands shortly before it
# kinds:      a bare number such as № 12 is a document's only after a date, or shortly after one of these
# self:       how a text names itself before or after the number of one of its provisions
# preamble_recounts: what stands before the first provision changes nothing

zh:
  before:
    repeals: [废止, 宣布失效, 停止执行, 决定撤销]
    amends: [关于修改, 关于修订, 关于修正, 决定修改, 、修改, 删去, 删除]
    based_on: [根据, 依据]
    cites: [已被, 已由, 依照, 按照, 遵照, 参照, 违反, 贯彻, 落实, 适用, 已废止, 被废止, 未废止, 不废止]
  after:
    repeals: [废止, 废除, 予以撤销, 失效, 作废, 停止执行, 停止施行, 停止实施, 停止适用, 终止执行, 不再执行, 不再施行, 不再适用]
    amends: [作如下修改, 作出如下修改, 作以下修改, 作出修改, 作如下修正, 修改如下, 修改为, 予以修改, 作如下修订, 作部分修改, 改为, 作如下补充]
    cites: [继续有效, 不一致, 相抵触, 执行]
  withheld: [不, 不予, 不得, 未, 暂, 暂时, 拟, 拟予, 建议, 提请, 申请, 请求, 是否, 考虑]
  supposed: [的, 后, 前, 时, 之, 以后, 以前]
  partial: [的规定, 涉及, 的内容, 的条款, 中有关, 中关于, 有关规定, 相关规定, 部分条款, 条第, 条、, 条同时, 款同时, 条和, 附件, 附表, 部分内容, 中的]
  excepted: [除外, 继续有效, 仍然有效, 除第]
  conditional: [_待, _俟, _在]
  own: [本]
  ended: [修正的, 修订的, 修改的]
  announces: [下列, 以下, 如下, 附后, 目录]
  draft: [征求意见, 征集意见, 意见征集, 的议案, 的提案, 草案, 拟废止, 拟宣布失效, 提请废止, 提请审议, 的说明, 的请示, 审议结果, 审查报告]
  issuing: [公布, 发布, 颁布, 公布施行, 发布施行, 公布）, 发布）]
  quoted: [法, 法典, 条例, 规定, 决定, 决议, 通知, 意见, 细则, 规则, 通则, 准则, 规程, 规范, 规划, 计划, 方案, 纲要, 预案, 公约, 条约, 协定, 议定书,
    解释, 批复, 答复, 复函, 公告, 通告, 命令, 章程, 标准, 指南, 指引, 措施, 制度, 修正案, 纪要, 目录, 条令, 安排, 政策, 解答, 的函, 总则]
  self: [本法, 本条例, 本办法, 本规定, 本细则, 本实施细则, 本解释, 本规则, 本决定, 本意见, 本通知, 本章程, 本实施办法]

es:
  preamble_recounts: true
  before:
    repeals: [se deroga, queda derogad, quedan derogad, quedará derogad, quedarán derogad, queda expresamente derogad, quedan expresamente derogad, derogar, derogación de,
      queda sin efecto, quedan sin efecto, quedará sin efecto, se deja sin efecto, se dejan sin efecto, dejar sin efecto, quedando derogad, quedando sin efecto, deja sin efecto, deroga el, deroga la, deroga expresamente,
      se abroga, queda abrogad, quedan abrogad, queda íntegramente derogad, quedan íntegramente derogad, queda totalmente derogad, quedan totalmente derogad,
      se declara derogad, se declaran derogad, derógase, deróganse, deroga y sustituye, deroga al, queda sin vigor, quedan sin vigor]
    amends: [se modifica, modificación de, modificación parcial de, modificaciones de, modificaciones en, modificar, se añade, se introduce, se suprime, se adiciona, se incorpora, nueva redacción,
      queda parcialmente derogad, quedan parcialmente derogad]
    based_on: [en virtud de, al amparo de, en desarrollo de, en uso de las, en cumplimiento de]
    cites: [de conformidad con, de acuerdo con, conforme a, según, previsto en, prevista en, previstos en, previstas en, dispuesto en, establecido en, establecida en, establecidos en, establecidas en,
      regulado en, regulada en, a que se refiere, al que se refiere, a la que se refiere, sin perjuicio, a excepción de, salvo, excepto,
      derogado por, derogada por, modificado por, modificada por, no se deroga, se opongan a, mantiene su vigencia, en su redacción, redacción dada, continuarán en vigor, continúa en vigor, continúan en vigor, sigue vigente, siguen vigentes,
      conserva su vigencia, conservan su vigencia, mantienen su vigencia, se declara vigente, se declaran vigentes, se declara expresamente vigente, se declaran expresamente vigentes,
      manteniéndose, se mantiene, permanece, entrada en vigor de]
  after:
    repeals: [queda derogad, quedan derogad, quedará derogad, quedarán derogad, queda expresamente derogad, quedan expresamente derogad]
    amends: [queda modificad, quedan modificad, queda redactad, queda con la siguiente, quedan redactad, quedará redactad, quedarán redactad, se modifica, pasa a tener, tendrá la siguiente redacción]
  described: [por el que, por la que, que desarrolla, de desarrollo de, de modificación]
  resumed: [aprobado por, aprobada por, expresamente, en especial, concretamente, y el, y la, y los, y las, así como, en particular, en concreto, específicamente, especialmente, singularmente, particularmente, "; "]
  withheld: ["no", podrá, podrán, puede, pueden, propone, proponer, deberá, deberán, para]
  partial: [artículo, art., arts., libro, "regla ", tabla, apartado, inciso, epígrafe, párrafo, capítulo, anexo, título, sección, letra, disposición adicional, disposición transitoria, disposición final, disposiciones adicionales, disposiciones transitorias, disposiciones finales, preceptos, parcialmente,
    en lo que se oponga a, en cuanto se oponga a]
  excepted: [excepto, salvo, a excepción de, con excepción de, con la excepción, con las excepciones, en lo que se refiere, en lo relativo, en lo referente, en lo que afect, en lo que se oponga a, en cuanto se oponga a, en todo lo que se oponga a, en el ámbito,
    en aquello que, en todo aquello que, únicamente, en lo que contradiga, ", en cuanto a", ", en su artículo", ", en sus artículos", ", en la parte", ", por lo que respecta", ", por lo que se refiere"]
  conditional: [cuando entre en vigor, cuando entren en vigor, cuando se apruebe, en el momento en que, una vez aprobad, una vez que, tan pronto]
  own: [presente, "esta ", "este ", la misma, el mismo]
  announces: [siguientes]
  note: [ref. bo, téngase en cuenta, redactado conforme]
  draft: [proyecto de, anteproyecto, borrador, consulta pública, proposición de ley, proposición no de ley, a información pública, aprobación inicial]
  self: [de esta ley, de la presente ley, de este real decreto, del presente real decreto, de este decreto, del presente decreto, de esta orden, de la presente orden, de este reglamento, del presente reglamento, de esta ordenanza]

ru:
  before:
    repeals: [утратившим силу, утратившими силу, утратившей силу, отменить, об отмене, утрачивает силу, утрачивают силу, считать недействующ, признать недействующ, признать не действующ]
    amends: [внести в, внести изменени, внесении изменени, изменения в, вносятся в, дополнить, частично утративш]
    based_on: [в соответствии, на основании, во исполнение, руководствуясь]
    cites: [в редакции, согласно, в целях, за исключением]
  after:
    repeals: [признать утративш, считать утративш, утрачивает силу, отменить]
    amends: [изложить в, следующие изменения]
  opens: [признать, считать]
  described: [подготовить проект, разработать проект, внести проект]
  withheld: [не, рекомендовать признать, предложить признать, рекомендовать, предложить]
  oblique: [закона, закону, законом, приказа, приказу, приказом, указа, указу, указом, постановлению, постановлением, распоряжению, распоряжением, решению, решением]
  partial: [п., пп., главу, пункт, подпункт, стать, абзац, часть, части, раздел, приложени]
  excepted: [за исключением, кроме, в части, в отношении]
  conditional: [дня вступления в силу, даты вступления в силу, момента вступления в силу, после вступления, после утверждения, после принятия, после введения,
    дня утверждения, момента утверждения, дня принятия, момента принятия]
  own: [настоящ, данного, его]
  announces: [следующие]
  note: ["(в редакции", "(утратил", "(дополнен"]
  draft: [проект]
  titled: [о, об, обо]
  kinds: [закон, постановлени, приказ, указ, распоряжени, решени, резолюци, определени, письм, регламент]
  self: [настоящего кодекса, настоящего федерального закона, настоящего закона]
