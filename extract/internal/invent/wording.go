package invent

import "strings"

// wording is what the pages of an invented portal say in one language.
type wording struct {
	lang, site, column, latest, footer, next, previous, dated, views, clock, source, editor, stop, comma, space string
	menu, titles, subjects, clauses, headings, layouts, months                                                  []string
	// table holds the names of a number, an issuer and a date of publication.
	table          [3]string
	number, issuer string
}

func parts(s string) []string { return strings.Split(s, "|") }

var wordings = []wording{{
	lang: "zh", site: "青岚市人民政府", column: "通知公告", latest: "最新动态", footer: "版权所有：青岚市人民政府", next: "下一页", previous: "上一页", dated: "发布时间：",
	views: "浏览次数：%d|阅读：%d|%d次浏览", clock: "今天是%s 星期五|%s 10:42:07", source: "来源：市政府办公室", editor: "责任编辑：王明", stop: "。", comma: "，",
	menu: parts("首页|政务公开|办事服务|互动交流|走进青岚|联系我们"), titles: parts("关于做好%s工作的通知|%s管理办法|我市%s取得新进展|关于%s的公告|%s简报"),
	subjects: parts("城市供水|养老服务|秋季防火|公共交通|农田水利|学前教育|垃圾分类|老旧小区改造"), headings: parts("一、总体要求|二、主要任务|三、保障措施"),
	clauses: parts("各区要明确责任分工|加强日常巡查和监督|所需经费由市财政统筹安排|请于月底前报送有关材料|办事窗口暂停服务一天|切实保障群众的合法权益|现将有关事项通知如下|逾期不再受理"),
	layouts: parts("2006-01-02|2006年1月2日|2006/01/02|2006-01-02 15:04"), table: [3]string{"发文字号", "发文机关", "发布日期"}, number: "青政发〔2023〕%d号", issuer: "青岚市民政局",
}, {
	lang: "es", site: "Ayuntamiento de Valdemar", column: "Anuncios", latest: "Últimas noticias", footer: "© Ayuntamiento de Valdemar", next: "Siguiente", previous: "Anterior", dated: "Publicado el ",
	views: "Visitas: %d|%d visitas|Leído %d veces", clock: "Hoy es %s|%s 10:42:07", source: "Fuente: Gabinete de prensa", stop: ".", space: " ", comma: ", ",
	menu: parts("Inicio|Ayuntamiento|Trámites|Noticias|Turismo|Contacto"), titles: parts("Convocatoria de ayudas para %s|Ordenanza de %s|El pleno debate sobre %s|Aviso sobre %s"),
	subjects: parts("vivienda joven|transporte escolar|aguas residuales|comercio local|parques y jardines|empleo rural|deporte base|alumbrado público"), headings: parts("Objeto y ámbito|Requisitos|Plazos de solicitud"),
	clauses: parts("las solicitudes se presentarán en el registro|el servicio atenderá a los vecinos por la mañana|la oficina permanecerá cerrada el lunes|el gasto corre a cargo del presupuesto municipal|los técnicos revisarán cada expediente|se ruega disculpen las molestias"),
	layouts: parts("02/01/2006|2 de January de 2006|2006-01-02"), months: parts("enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre"),
	table: [3]string{"Número", "Órgano emisor", "Fecha de publicación"}, number: "%d/2023", issuer: "Concejalía de Urbanismo",
}, {
	lang: "ru", site: "Администрация Озёрска", column: "Документы", latest: "Последние новости", footer: "© Администрация Озёрска", next: "Следующая", previous: "Предыдущая", dated: "Дата публикации: ",
	views: "Просмотров: %d|%d просмотров", clock: "Сегодня %s|%s 10:42:07", source: "Источник: пресс-служба", stop: ".", space: " ", comma: ", ",
	menu: parts("Главная|Администрация|Документы|Новости|Услуги|Контакты"), titles: parts("О мерах по развитию %s|Об утверждении правил %s|В городе обсудили вопросы %s|О поддержке %s"),
	subjects: parts("водоснабжения|благоустройства|школьного питания|малого бизнеса|теплоснабжения|дорожного хозяйства|детского спорта|уличной торговли"), headings: parts("Общие положения|Порядок работы|Сроки и контроль"),
	clauses: parts("заявления принимаются в рабочие дни|расходы покрываются из бюджета города|приём граждан в понедельник отменяется|контроль возложен на заместителя главы|работы завершатся до конца месяца|жителей просят отнестись с пониманием"),
	layouts: parts("02.01.2006|2 January 2006 г.|02.01.2006 15:04"), months: parts("января|февраля|марта|апреля|мая|июня|июля|августа|сентября|октября|ноября|декабря"),
	table: [3]string{"Номер документа", "Принявший орган", "Дата публикации"}, number: "%d-п", issuer: "Совет депутатов Озёрска",
}, {
	lang: "en", site: "Northfield Council", column: "Notices", latest: "Latest news", footer: "© Northfield Council", next: "Next", previous: "Previous", dated: "Published: ",
	views: "Views: %d|%d views", clock: "Today is %s|%s 10:42:07", source: "Source: Press office", stop: ".", space: " ", comma: ", and ",
	menu: parts("Home|Council|Services|News|Visit|Contact"), titles: parts("New rules for %s|Council reviews %s|Notice about %s|Grants open for %s"),
	subjects: parts("school transport|street lighting|rural housing|waste collection|public libraries|flood defences|market stalls|cycle lanes"), headings: parts("Who may apply|What happens next|Costs and timing"),
	clauses: parts("applications are taken at the town hall|the office is closed on Monday|the cost is met from the general fund|officers will review each case|work ends before the winter|residents will be told by post"),
	layouts: parts("2 January 2006|January 2, 2006|2006-01-02"), table: [3]string{"Reference number", "Issued by", "Publication date"}, number: "NC-2023-%d", issuer: "Planning Committee",
}}
