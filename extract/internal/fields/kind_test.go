package fields_test

import (
	"strings"
	"testing"

	"github.com/actalib/acta/extract/internal/fields"
)

// titles holds a language, a kind ("-" for none) and titles of that kind on each line.
const titles = `
zh personnel 关于张三等同志任免职的通知 | 某市人民政府关于李四同志任职的通知 | 关于王五同志免职的通知（某政任〔2024〕3号） | 关于部分同志职务任免的通知 | 关于赵六等同志职务调整的通知
zh personnel 国务院任免国家工作人员 | 省政府任免一批干部 | 某市人大常委会任免名单 | 人事任免（2024年3月） | 市管干部任前公示 | 关于免去张三职务的决定 | 关于聘任李四等为参事的通知
zh personnel 关于王五同志退休的通知 | 关于接受赵六辞去副市长职务请求的决定 | 关于孙七等职务任免的通知 某政人〔2024〕3号 | 关于周八等同志试用期满正式任职的通知
zh approval 关于同意设立新区的批复 | 关于东湖污水处理厂项目可行性研究报告的批复 | 关于某市国土空间总体规划（2021—2035年）的批复 | 关于《某县供水管理办法》的批复（某政函〔2024〕8号）
zh approval 关于同意建立联席会议制度的函 | 关于某风电项目核准的通知 | 准予行政许可决定书 | 关于某项目环境影响报告表的审批意见 | 关于调整收费标准的复函 | 关于张三任职资格的批复
zh policy 人事任免和项目批复信息公开办法 | 某市人大常委会任免工作办法 | 关于印发《干部任免工作办法（试行）》的通知 | 领导干部任职回避暂行规定 | 关于规范领导干部在企业任职的通知
zh policy 关于进一步规范项目批复工作的通知 | 政策解读工作实施办法 | 关于印发事业单位岗位聘任管理办法的通知 | 网络招聘服务管理规定 | 关于进一步加强养老服务的通知 | 干部任前公示制度实施细则
zh policy 关于印发招标投标管理办法的通知 | 企业投资项目核准和备案管理条例 | 中华人民共和国主席令（第九号） | 养老服务办法（2024年修订） | 关于渐进式延迟退休的决定
zh notice 关于公开招聘工作人员的公告 | 关于拟作出环评审批意见的公示 | 关于报送项目批复文件的通知 | 关于举办新任职干部培训班的通知
zh plan 关于印发某市“十四五”交通规划的通知 | 某市交通规划（2021—2035年）
zh interpretation 《养老服务办法》政策解读 | 图解：养老服务办法 | 《干部任免办法》解读 | 【政策解读】关于某规划的批复 | 养老服务办法（图解） | 一图读懂养老服务条例
zh news 市长主持召开常务会议 研究养老服务办法 | 我市轨道交通规划获国务院批复
zh other 2023年政府信息公开年度报告
zh - 国务院批复同意设立新区 | 新任职干部接受廉政教育
es personnel Real Decreto 12/2024, de 5 de marzo, por el que se nombra Directora General a doña Ana Ruiz | Decreto 3/2024 por el que se dispone el cese de don Luis Gil | Nombramiento de personal eventual
es personnel Resolución de 5 de marzo de 2024, de la Universidad, por la que se nombran funcionarios de carrera | Decreto de Alcaldía sobre nombramiento de tenientes de alcalde | Ceses y nombramientos
es approval Resolución por la que se autoriza la apertura de un centro docente | Resolución por la que se otorga a Solar SL autorización administrativa previa | Autorización de vertido en el río
es policy Decreto 4/2024, por el que se regula el procedimiento de nombramiento de personal interino | Ley 3/2024, de protección por cese de actividad | Reglamento de nombramiento y cese de directores
es policy Orden por la que se establecen los requisitos con que se autoriza la pesca | Ordenanza de autorización de terrazas | Real Decreto 5/2024, sobre cese de actividad de autónomos
es notice Anuncio de información pública de la solicitud de autorización de un parque | Convocatoria para el nombramiento de juez de paz
es - La oposición critica el nombramiento del gerente | Piden el cese de las obras
ru personnel О назначении Иванова И.И. | Указ Губернатора от 05.03.2024 № 12 «О назначении на должность министра» | Об освобождении Петрова П.П. от должности | О назначении заместителя главы администрации
ru approval О согласовании проекта планировки | Распоряжение № 5-р «О выдаче разрешения на строительство» | О предоставлении разрешения на отклонение от параметров
ru policy Об утверждении Положения о назначении на должность руководителей | О порядке согласования сделок | Постановление от 05.03.2024 № 7 «О назначении пенсии за выслугу лет»
ru policy О внесении изменений в регламент о выдаче разрешения | Решение № 4 «О назначении выборов депутатов»
ru notice О назначении публичных слушаний по проекту бюджета | Извещение о согласовании границ участка
en personnel Appointment of a new chief planner | Minister appoints three board members
en policy The Appointment of Auditors Regulations 2024
en - Guidance on the appointment of school governors`

func TestKindOfTitle(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(titles)) {
		parts := strings.SplitN(strings.TrimSpace(line), " ", 3)
		for title := range strings.SplitSeq(parts[2], " | ") {
			if got := fields.KindOfTitle(title, parts[0]); string(got) != strings.Trim(parts[1], "-") {
				t.Errorf("KindOfTitle(%q) = %q, want %q", title, got, parts[1])
			}
		}
	}
}
