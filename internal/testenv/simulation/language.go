package simulation

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// language is all that a portal says.
type language struct {
	site, home, column, next, total string
	// grantText is the template of many notices. It takes a name and a sum.
	grantTitle, grantText string
	// Documents are made of words, and stand-ins of others that are made up from syllables.
	words, syllables []string
	space, stop      string
}

var languages = []*language{
	{
		site: "青禾县人民政府", home: "首页", column: "通知公告", next: "下一页", total: "共 %d 条",
		grantTitle: "关于拟发放稳岗补贴的公示",
		grantText:  "经审核，拟向%s公司发放稳岗补贴%d元，现予公示。\n公示期为五个工作日，如有异议，请以书面形式向县就业服务中心反映，并提供必要的证明材料。\n逾期不再受理，公示期满无异议的，按程序拨付资金。",
		words: strings.Fields(`农田 水利 道路 养护 学校 招生 医院 采购 养老 服务 住房 保障 河道 治理 森林 防火 食品 抽检 电梯 检验 土地 征收 粮食 收购
			公交 线路 供暖 价格 垃圾 分类 消防 演练 文物 修缮 体育 赛事 旅游 推介 人才 引进 税费 减免 燃气 改造 桥梁 加固 种子 监管 渔业 资源`),
		syllables: strings.Split("岚汐珀茗砚棠栖澄筠翎霁芷晏淞屿璟", ""), stop: "。",
	},
	{
		site: "Ayuntamiento de Valdeolmo", home: "Inicio", column: "Anuncios", next: "Siguiente", total: "Se han encontrado %d resultados",
		grantTitle: "Anuncio de concesión de una ayuda al empleo",
		grantText:  "Examinada la solicitud, se concede a la empresa %s una ayuda de %d euros.\nContra el presente acuerdo cabe recurso de reposición en el plazo de un mes ante el mismo órgano que lo dictó.\nLo que se hace público para general conocimiento de los interesados.",
		words: strings.Fields(`obras calle plaza escuela mercado licencia agua residuos padrón vivienda parque biblioteca fiestas tráfico alumbrado contrato plazo
			vecinos comercio deporte piscina cementerio tasas presupuesto empleo juventud mayores cultura turismo puente camino huertos limpieza autobús teatro museo`),
		syllables: strings.Fields("ba zu qui lor fen tra mo gus ple dri"), space: " ", stop: ". ",
	},
	{
		site: "Администрация Верхнеозёрского района", home: "Главная", column: "Объявления", next: "Следующая", total: "Всего документов: %d",
		grantTitle: "Извещение о предоставлении субсидии",
		grantText:  "По итогам рассмотрения заявки обществу %s предоставляется субсидия в размере %d рублей.\nВозражения принимаются в письменной форме в течение десяти рабочих дней со дня размещения извещения.\nПо истечении этого срока средства перечисляются на счёт получателя.",
		words: strings.Fields(`ремонт дороги школа рынок разрешение вода отходы жильё парк библиотека праздник движение освещение договор жители торговля спорт
			бассейн тариф бюджет занятость молодёжь культура туризм мост участок уборка автобус театр музей котельная больница пожарная охрана аренда конкурс`),
		syllables: strings.Fields("ба зу кви лор фен тра мо гус пле дри"), space: " ", stop: ". ",
	},
}

func (l *language) phrase(random *rand.Rand, words []string, length int) string {
	phrase := make([]string, length)
	for i := range phrase {
		phrase[i] = pick(random, words)
	}
	return strings.Join(phrase, l.space)
}

// prose returns paragraphs of three sentences.
func (l *language) prose(random *rand.Rand, words []string, paragraphs int) string {
	lines := make([]string, paragraphs)
	for i := range lines {
		for range 3 {
			lines[i] += l.phrase(random, words, 6+random.IntN(6)) + l.stop
		}
		lines[i] = strings.TrimSpace(lines[i])
	}
	return strings.Join(lines, "\n")
}

// grant returns the text of one notice. Its sum makes it unlike all the others.
func (l *language) grant(random *rand.Rand, number int) string {
	return fmt.Sprintf(l.grantText, pick(random, l.madeUpWords(random)), 5000+100*number)
}

func (l *language) madeUpWords(random *rand.Rand) []string {
	words := make([]string, 20)
	for i := range words {
		words[i] = pick(random, l.syllables) + pick(random, l.syllables) + pick(random, l.syllables)
	}
	return words
}
