package main

import (
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/actalib/acta/internal/testenv"
)

// queryKinds run from words that nearly every law has to those that few have.
var queryKinds = []struct{ name, queries string }{
	{"common words", "应当 规定 管理 部门 人民 行政 有关 单位 或者 政府 进行 工作 可以 国家 法律 其他 按照 主管 依法 监督"},
	{"topic words", "养老 医疗 教育 环境 交通 住房 食品 消防 土地 旅游 税务 就业 森林 电梯 燃气 档案 气象 湿地 药品 水 税"},
	{"common phrases", "人民政府 行政主管部门 违反本条例 法律责任 县级以上 责令改正 中华人民共和国 监督管理 有关规定 人民代表大会"},
	{"topic phrases", "养老服务 生活垃圾 安全生产 环境保护 物业管理 科技创新 义务教育 道路交通 水污染防治 文物保护 营商环境 未成年人 知识产权 公共卫生 最低生活保障"},
	{"several words, filters, numbers", "养老+补贴 住房+租赁+合同 医疗+OR+卫生 罚款+-没收 消防+演练&region=上海 教育+经费&year=2020 " +
		"保护&region=浙江&sort=date 法办发〔2014〕1000号 養老+機構 &year=2019 &region=北京 学校+食堂+安全 电动+自行车 古树+名木"},
}

// phrases returns the queries that are one word or phrase, which is all that the peers take.
func phrases() (all []string) {
	for _, kind := range queryKinds[:len(queryKinds)-1] {
		all = append(all, strings.Fields(kind.queries)...)
	}
	return all
}

// benchSearch times searches over HTTP, with snippets, exact totals and facets.
func benchSearch() error { return searchAt(false) }

func benchSearchPostgres() error { return searchAt(true) }

func searchAt(onPostgres bool) error {
	for _, n := range sizes(48_000, 480_000) {
		var library string
		if onPostgres {
			server := testenv.Postgres{Settings: "-c shared_buffers=4GB -c max_wal_size=4GB"}
			defer server.Close()
			library = must(server.NewDatabase())
			must(measure(exec.Command(acta(), "copy", lawsLibrary(n), library)))
		} else {
			library = copyOf(lawsLibrary(n))
		}
		printTimesHeading(n)
		timeSearches(library)
	}
	return nil
}

func timeSearches(library string) {
	var queries []string
	var all []time.Duration
	withServer(library, func(base string) {
		for _, kind := range queryKinds {
			queries = append(queries, strings.Fields(kind.queries)...)
			times := ask(base, strings.Fields(kind.queries), 0)
			printTimes(kind.name, times)
			all = append(all, times...)
		}
		printTimes("**all**", all)
		harvest, stop := startHarvest(library, 800, "20ms")
		defer stop()
		printTimes("during a harvest with 20 ms between pages", ask(base, queries, 0))
		must(0, harvest.Wait())
	})
	withServer(library, func(base string) {
		var readers sync.WaitGroup
		times := make([][]time.Duration, 50)
		for i := range times {
			own := slices.Clone(queries)
			rand.New(rand.NewPCG(uint64(i), 1)).Shuffle(len(own), func(a, b int) { own[a], own[b] = own[b], own[a] })
			readers.Go(func() { times[i] = ask(base, own[:15], time.Second) })
		}
		readers.Wait()
		printTimes("50 readers, each about once a second", slices.Concat(times...))
	})
	withServer(library, func(base string) {
		harvest, stop := startHarvest(library, 1_000_000, "0")
		defer stop()
		printTimes("during a harvest at full speed", ask(base, queries, 0))
		_, _ = harvest.Process.Kill(), harvest.Wait()
	})
}

// startHarvest returns a harvest of n notices that is under way, and what stops its portal.
func startHarvest(library string, n int, delay string) (*exec.Cmd, func()) {
	portal := httptest.NewServer(listPortal(n))
	harvest := exec.Command(acta(), "harvest", portal.URL+"/list/0", "--library", library, "--delay", delay)
	must(0, harvest.Start())
	time.Sleep(time.Second)
	return harvest, portal.Close
}

// ask times queries one after another, with a random pause of the given mean before each.
func ask(base string, queries []string, pause time.Duration) (times []time.Duration) {
	for _, query := range queries {
		time.Sleep(time.Duration(2 * rand.Float64() * float64(pause)))
		times = append(times, timeGet(base+"/api/v1/search?"+must(url.ParseQuery("q="+query)).Encode()))
	}
	return times
}

func printTimesHeading(documents int) {
	fmt.Printf("%d documents\n\n| Requests | Number | Median ms | p95 ms | Slowest ms |\n|---|---|---|---|---|\n", documents)
}

func printTimes(name string, times []time.Duration) {
	fmt.Printf("| %s | %d | %.1f | %.1f | %.1f |\n", name, len(times), percentile(times, 0.5), percentile(times, 0.95), percentile(times, 1))
}

// percentile returns the milliseconds that a share of some times do not exceed.
func percentile(times []time.Duration, share float64) float64 {
	slices.Sort(times)
	return times[int(share*float64(len(times)-1)+0.5)].Seconds() * 1000
}
