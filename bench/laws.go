package main

import (
	"bufio"
	"compress/gzip"
	"crypto/md5"
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/actalib/acta/document"
)

var lawMeasures = strings.Fields(`in_force_precision in_force_recall ended_precision ended_recall editions
	issuer number from issued articles changes_precision changes_recall`)

// benchLaws imports each library of laws whole, and scores the works that were held out apart from the others.
func benchLaws() error {
	fmt.Println("| Set | Part | " + strings.Join(lawMeasures, " | ") + " |\n|---|---|" + strings.Repeat("---|", len(lawMeasures)))
	for _, set := range []string{"law-zh", "law-es", "law-ru"} {
		folder := scratch()
		library, export := filepath.Join(folder, "library"), filepath.Join(folder, "export.jsonl")
		must(measure(exec.Command(acta(), "import", shared("corpora", set, "documents.jsonl.gz"), "--library", library)))
		must(0, os.WriteFile(export, []byte(must(measure(exec.Command(acta(), "export", "--library", library))).stdout), 0o600))
		for _, part := range []string{"held out", "developed on"} {
			labels := filepath.Join(folder, "labels.jsonl")
			must(0, os.WriteFile(labels, lawLabels(set, part == "held out"), 0o600))
			output := must(measure(exec.Command("python3", shared("score_law.py"), "--json", labels, export))).stdout
			var scores map[string]struct {
				N     int
				Value float64
			}
			if err := json.Unmarshal([]byte(output), &scores); err != nil {
				return err
			}
			fmt.Printf("| `%s` | %s |", set, part)
			for _, name := range lawMeasures {
				if score, scored := scores[name]; scored {
					fmt.Printf(" %.3f (%d)", score.Value, score.N)
				}
				fmt.Print(" |")
			}
			fmt.Println()
		}
	}
	return nil
}

// lawLabels returns the labels of the third of a set's works that is held out, or else of the others.
func lawLabels(set string, heldOut bool) (labels []byte) {
	file := must(os.Open(shared("corpora", set, "labels.jsonl.gz")))
	defer file.Close()
	lines := bufio.NewScanner(must(gzip.NewReader(file)))
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		var law struct{ Work, URL string }
		must(0, json.Unmarshal(lines.Bytes(), &law))
		if law.Work == "" {
			law.Work = law.URL
		}
		sum := md5.Sum([]byte(law.Work))
		remainder := new(big.Int).Mod(new(big.Int).SetBytes(sum[:]), big.NewInt(3))
		if (remainder.Sign() == 0) == heldOut {
			labels = append(append(labels, lines.Bytes()...), '\n')
		}
	}
	must(0, lines.Err())
	return labels
}

// benchTemplates compares the cost of notices from one template with that of unlike ones.
func benchTemplates() error {
	fmt.Println("| Notices | They differ in | CPU s | Times unlike ones |\n|---|---|---|---|")
	for _, n := range sizes(120, 12_000) {
		unlike := 0.0
		for _, difference := range []string{"everything", "one line", "their table", "their date", "nothing but their site"} {
			folder := scratch()
			rows := filepath.Join(folder, "rows.jsonl")
			must(0, os.WriteFile(rows, notices(n, difference), 0o600))
			cpu := must(measure(exec.Command(acta(), "import", rows, "--library", filepath.Join(folder, "library")))).cpu.Seconds()
			if unlike == 0 {
				unlike = cpu
			}
			fmt.Printf("| %d | %s | %.2f | %.2f |\n", n, difference, cpu, cpu/unlike)
		}
	}
	return nil
}

func notices(count int, difference string) (rows []byte) {
	clauses := strings.Fields(`各单位应当明确责任分工 加强日常监督检查 按时报送工作进展 完善经费保障机制 及时向社会公开结果 建立部门联动制度
		广泛听取群众意见 定期组织业务培训 严格执行有关标准 做好政策宣传解读 逐步扩大覆盖范围 妥善处理遗留问题`)
	for n := range count {
		d := document.Document{URL: fmt.Sprintf("https://city.example/%d", n), Title: "关于拟发放稳岗补贴的公示", Date: "2024-03-05"}
		seed, recipient := 0, 0
		switch difference {
		case "everything":
			seed, recipient, d.Title = n, n, fmt.Sprintf("关于第%d批稳岗补贴的公示", n)
		case "one line":
			recipient = n
		case "their table":
			d.Attributes = []document.Attribute{{Name: "补贴金额", Value: fmt.Sprint(n, "元")}}
		case "their date":
			d.Date = fmt.Sprintf("%d-%02d-%02d", 1985+n/336, 1+n/28%12, 1+n%28)
		default:
			d.URL = fmt.Sprintf("https://city%d.example/1", n)
		}
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		d.Text = fmt.Sprintf("经审核，拟向第%d号合作社发放补贴。", recipient)
		for range 6 {
			d.Text += fmt.Sprintf("\n为推进第%d项任务", random.IntN(1000))
			for range 8 {
				d.Text += "，" + clauses[random.IntN(len(clauses))]
			}
			d.Text += "。"
		}
		rows = append(append(rows, must(json.Marshal(d))...), '\n')
	}
	return rows
}
