# The set-up of Chengdu's library of benchmark cities' policies: twice a day,
# without appointments and project approvals, with a region for each source.
#
# The URLs were not checked against the live sites. They are home pages, so each
# stands for a whole site; put the addresses of the policy columns that you
# want in their place, and a run will cost a few requests.
timezone: Asia/Shanghai
schedule: "0 7,12 * * *"
sources:
  - {name: state-council, region: 全国, start: "https://www.gov.cn/", exclude: &noise [personnel, approval]}
  - {name: ndrc, region: 全国, start: "https://www.ndrc.gov.cn/", exclude: *noise}
  - {name: sichuan, region: 四川, start: "https://www.sc.gov.cn/", exclude: *noise}
  - {name: chengdu, region: 成都, start: "https://www.chengdu.gov.cn/", exclude: *noise}
  - {name: beijing, region: 北京, start: "https://www.beijing.gov.cn/", exclude: *noise}
  - {name: shanghai, region: 上海, start: "https://www.shanghai.gov.cn/", exclude: *noise}
  - {name: tianjin, region: 天津, start: "https://www.tj.gov.cn/", exclude: *noise}
  - {name: chongqing, region: 重庆, start: "https://www.cq.gov.cn/", exclude: *noise}
  - {name: guangzhou, region: 广州, start: "https://www.gz.gov.cn/", exclude: *noise}
  - {name: shenzhen, region: 深圳, start: "https://www.sz.gov.cn/", exclude: *noise}
  - {name: wuhan, region: 武汉, start: "https://www.wuhan.gov.cn/", exclude: *noise}
  - {name: zhengzhou, region: 郑州, start: "https://www.zhengzhou.gov.cn/", exclude: *noise}
  - {name: xian, region: 西安, start: "https://www.xa.gov.cn/", exclude: *noise}
  - {name: nanjing, region: 南京, start: "https://www.nanjing.gov.cn/", exclude: *noise}
  - {name: hangzhou, region: 杭州, start: "https://www.hangzhou.gov.cn/", exclude: *noise}
  - {name: ningbo, region: 宁波, start: "https://www.ningbo.gov.cn/", exclude: *noise}
  - {name: qingdao, region: 青岛, start: "https://www.qingdao.gov.cn/", exclude: *noise}
  - {name: xiamen, region: 厦门, start: "https://www.xm.gov.cn/", exclude: *noise}
