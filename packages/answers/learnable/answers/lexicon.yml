# The words that cannot reject a value, for the rules of evidence in words.yml. Each is a pattern with no space.
# Leave out any word with which a value could be doubted, disowned or put in another's mouth. A word that is
# missing only sends an answer to a person. English may add -s, -ed, -ing or -ly. Italian is given without its ending.
#
#   subject   the terms, of which a reason needs one        offering   they put a value forward
#   beside    they may stand next to a value, as units do   the rest   harmless where one of the first two is near
#   rejecting the opposite: a reason may have an unknown word, but not one of these

chinese: >
  不管 不论 严格 中心 也会 也能 也要 事先 事后 交换 代入 代表 任何 任意 作为 使用 依据 依然 依赖 保持 信息 关系 其他
  其余 具体 减小 出现 分数 判定 判断 利用 前提 包括 化简 区分 区别 即使 原因 原理 反复 反而 发生 取决 取决于 取对数
  变大 变小 变换 句子 只是 只有 只能 可见 各个 同时 困难 基本 增多 增大 多个 多少 大小 完全 实现 容易 对任何 对任意
  对应 对所有 对某 对每 少量 属于 已知 带入 应用 形式 影响 怎样 性质 总是 情况 情形 意义 扩大 技巧 按照 挑选 排序 接近
  描述 提前 提高 改变 改进 放大 效率 整体 整理 方法 无关 无论 时间 显著 普遍 更加 更多 更大 更好 更小 更少 更难 最低
  最佳 最先 最好 最高 有关 有效性 本质 本身 本题 条件 来自 极限 构造 某些 查找 查看 根据 概括 正整数 比例 比率 比较
  求导 没变 涉及 添加 独立性 猜对 相乘 相关 相加 相同 相对 相应 相等 看了 看作 看到 看过 符合 类似 经过 给定 绝对 继续
  缩小 翻倍 考虑 而且 而已 能够 自己 自然 自由 自身 表明 表示 表达式 要求 覆盖 计算 记住 说明 调参 越多 越少 足够多
  身上 转换 较大 较小 过程 运行 还会 还有 还能 还要 还需 这些 这样 这里 进去 进行 连续 选出来 选取 选定 通过 那样 重复
  重用 针对 长度 降低 随意 随着 难以 需求 面对 预先 题意 题目 额外 首个 首先

chinese beside: >
  一下 一个个 一共 一般 不同 个人 个数 之后 仍然 代码 以后 位数 依旧 候选 候选者 偶数 像素 元素 全部 几乎 分别 刚好
  单词 参赛者 反正 取值 向上 向下 命题 四舍五入 回合 图像 图片 垃圾邮件 基本上 大概 大约 大致 天数 奇数 奈特 妥妥 字符
  字符串 实际 客户 小数 左右 差不多 应当 当然 总体 总共 总数 总的 恰好 患者 情况下 我们 所有 手算 才能 抛掷 提交 数值
  数字 数目 数量 文档 方式 明显 显然 最后 最坏情况 最终 有效 有效数字 样子 格子 次数 正好 此时 步数 步骤 每个 比赛 测量
  消息 照片 犯错 犯错误 球队 用户 病人 目前 直接 真实 确实 神经元 程序 精确 组合 终于 结论 综上 肯定 至今 舍入 行数
  观测 视频 试验 说法 贷款 轮数 过程略 近似 这个 这句话 这边 这道题 这题 选手 选项 那么 邮件 队伍 陈述 零件 项数 顾客
  预报员 预测者 骰子

chinese characters: >
  上 下 专 严 中 串 主 举 义 习 事 互 些 交 仍 从 代 令 们 价 任 仿 优 会 传 估 伸 低 体 何 余 作 佳 使 供 依 侧 便 保
  信 候 做 停 偶 储 像 允 充 先 入 全 公 关 具 再 决 况 准 几 凭 凸 出 函 分 切 利 制 剩 功 动 势 匀 包 化 区 升 单 历
  压 参 又 双 发 受 变 叠 可 右 号 合 同 后 向 含 员 周 响 器 噪 因 围 固 图 圆 圈 坐 块 型 域 填 增 处 复 外 大 套 好
  如 始 子 字 存 学 它 守 完 定 实 容 宽 密 察 寻 导 射 将 小 尽 尾 展 属 嵌 工 左 巧 己 已 布 带 常 幂 幅 平 序 底 度
  延 开 式 引 弦 弧 强 归 形 影 彼 径 律 微 心 必 快 性 恒 息 恰 情 惩 意 慢 成 手 扩 批 找 承 技 把 抽 拟 择 括 持 指
  按 挑 损 据 掌 接 控 推 描 提 插 握 搜 摆 撑 收 效 散 整 文 斜 斥 新 方 既 明 易 映 显 曲 更 服 期 本 机 权 束 来 极
  构 析 果 某 查 标 树 样 核 根 格 框 桩 检 模 止 正 段 比 永 池 沿 法 泛 注 测 消 涉 涵 添 清 滑 满 然 照 片 物 特 独
  猜 率 现 理 生 画 留 盖 盘 目 直 相 真 着 知 矩 短 码 硬 确 示 离 积 称 移 稀 程 稳 空 窗 立 端 符 策 简 算 管 精 系
  素 索 紧 累 级 纳 线 练 细 终 经 结 给 统 继 续 缀 编 缩 网 罚 置 考 者 而 联 胜 能 自 致 般 节 范 获 落 虑 衡 补 表
  袋 被 装 覆 见 观 规 角 计 让 训 记 论 设 证 词 试 语 读 质 赖 赛 赢 起 越 趋 跑 距 路 身 转 轴 较 辑 输 边 过 运 近
  返 还 进 连 迭 述 适 逐 递 途 通 速 造 逻 遇 遍 道 那 邻 部 配 采 里 重 量 针 镜 长 闭 间 阈 队 阶 际 降 限 随 隔 隙
  集 面 顶 顺 须 预 频 额 首 验 高

chinese offering: >
  也就是 仍为 仍是 代进去 保持在 保留 保证 允许 共有 共计 减少 出来 剩下 剩余 加一起 加起来 包含 化简为 升到 升至 即可
  取值为 变为 变成 只要 只需 可以比较 可取 可得 可用 可知 增加 增至 存在 导出 就是 应取 得出 得到 必须 总共有 总计
  感觉是 所需 接近于 推出 收敛于 收敛到 收集 数出 数出来 易知 枚举 正确答案 求出 求出来 求得 求解 满足 相当于 确保
  稳定在 等价于 算下来 算了一下 算出 算出来 算得 约等于 结果 给出 能用 要看 解出 解出来 解得 试出 试出来 趋于 趋向
  趋向于 趋近 足以 足够 达到 返回 还剩 选出 选择 降为 降到 降至

chinese offering characters: >
  共 占 即 取 应 得 有 求 犯 答 要 解 达 需

chinese rejecting: >
  作废 划去 划掉 坑 室友 就错了 常见 干扰 才怪 撤回 收回 玩笑 瞎 笔误 粗心 网上 胡扯 胡说 误以为 误导 误解 误选 谣言
  迷惑 骗 鬼

chinese small words: >
  且 个 之 也 了 于 仅 以 件 份 位 例 倍 值 元 其 内 列 则 到 及 只 台 各 名 后 吧 呀 呗 咯 哈 哦 啊 啦 喽 嗯 嘛 在 地
  场 均 块 天 对 封 就 局 层 已 并 张 总 所 才 折 抛 掷 支 数 时 最 条 枚 株 棵 次 此 步 每 点 用 由 的 种 第 等 篇 类
  约 组 维 至 行 该 趟 轮 这 遍 道 都 项 题

chinese subject: >
  VC维 一致 三角形 上界 上限 下界 下限 不可知 不等式 专家 乐观 事件 二分 二项 二项式 五边形 交叉 交集 份额 优势 估计
  估计误差 例子 假正例 假设 假设空间 假负例 假阳性 假阴性 偏差 偏置 充分 充分条件 先验 公式 决策 决策树 准确率 凸包
  凸集 函数 分子 分布 分母 分界 分类 分类器 切尔诺夫 切比雪夫 划分 列表 剃刀 前缀 加权 区间 午餐 半平面 半径 半空间
  单侧 单调 单边 压缩 原点 参数 双侧 双边 反例 变量 可分 可实现 合取 合取式 后验 向量 噪声 四边形 因子 固定 圆弧 在线
  均值 均匀 均方 坐标 基数 增长 复杂度 多数 多边形 多项式 奇偶 奇偶性 奥卡姆 子集 学习 学习器 学习率 定义 定理 实例
  容斥 容量 宽度 对偶 对分 对数 对称 射线 尾概率 尾部 差距 常数 平均 平方损失 平移 平面 并集 幸存 序列 引理 弱学习器
  强学习器 归一化 归纳 影子 必要 必要条件 悲观 惩罚 感知器 感知机 成长 打散 投票 抽屉 拟合 指数 损失 排列 排行榜 推论
  提升 收敛 收缩 散度 数据 数据集 整数 文字 斜坡 断点 方差 无偏 无关变量 曲线 更新 最优 最大值 最小二乘 最小值 最近邻
  有限 期望 权重 析取 枚举法 标准差 标签 标记 树桩 样例 样本 样本点 样本量 梯度 概念 概率 模型 欠拟合 正例 正则 正确率
  比值 比特 泛化 测试 测试点 测试误差 测试集 漏报 点集 特征 独立 独立同分布 生长 界 界限 留一 目标 直线 矩形 矩阵 硬币
  神经 积分 稀疏 穷举 空间 突破点 符号 算法 精度 系数 线性 经验 绝对值 维度 维数 编码 缩放 网格 网络 置信 置信度 联合
  范数 补集 规则 计算器 计算量 训练 训练误差 训练集 证明 误分类 误差 误报 贝叶斯 负例 超平面 距离 输入 输出 边界 边际
  过拟合 过滤器 近似误差 近邻 迭代 递推 速率 逼近 遗憾 邻居 错误率 镜像 间隔 阈值 随机 集合 集成 霍夫丁 顶点 顺序 预测
  风险 马尔可夫 验证 验证集 高效 高斯 鸽巢

english: >
  able absent absolutely accept accordingly achiev(?:e|ing) across act adapt add added adding advance affect again
  agree alike alone along already alter alternat(?:e|ing) among amongst amount anywhere apart appear appl(?:y|ies|ied)
  approximat(?:e|ing) approximately approximation arbitrarily arbitrary argument arrangement ask assum(?:e|ing)
  automatically becomes? been beforehand behave belong best better big bigg(?:er|est) bounded breaking bring build
  built call came can cancel cap capped care carry cause certificate certify change changing cheap(?:er)? check clean
  closed? column combin(?:e|ing) coming commoner compar(?:e|ing|ison) compatible complete computing concern conclusion
  concrete condition conditional consider consist constrain constraint construct construction continue
  contribut(?:e|ion) control correlat(?:e|ion) correspond course cover create current cut-?off deal dealt decay decide
  decrease decreasing define delete deliver demand depend dependent deriv(?:e|ed|ing) describe description detect
  determine did die differ difference differentiat(?:e|ing) directly divide dividing division doing dominate doubles
  doubling down drawn drift during easy effect efficient either empty end engineer enlarg(?:e|ing) enter entire
  enumerat(?:e|ing) equality equally equivalent even everything everywhere excess expand explain explode extend
  extension fact fall fast faster few fewer fewest fill finish fire fix flipp follow force form free frequent
  fundamental further gain generate getting goal goes going good greater grew grow grown guess halve halved handle
  happen hard-?code harder hardest having held help hence hidden hide high(?:er|est) hit how identical impose improve
  improvement include included includ(?:e|ing) increase increasing indefinitely independent infinitely influence
  information informative inner inside instance integrat(?:e|ing) interior intersect invert involve isolate itself join
  kind know known larg(?:e|er|est) later least left less let lie like limit logarithm long(?:er|est) loop low(?:er|est)
  luck lucky making map mark match matter maximal maximi[sz](?:e|er|ing) may meaning meaningful measure meet memory
  mention merely method middle minimi[sz](?:e|er|ing) missing mix mov(?:e|ing) much multipl(?:y|ied|ying) name
  narrow(?:er)? near necessarily nested notice now observe obviously occur often once onto open optimal order our outer
  outside parallel particular pay peak peek penali[sz]e perfect perform picking plain play plug plugg plugging positive
  practice predictable prefer presence preserve pretty prevent procedure product program propert(?:y|ie) proportion
  proportional protect provide put question quick range rare read rearrang(?:e|ing) reason recall reduce refer reflect
  regardless regular relat(?:e|ive|ion) rel(?:y|ies|ied) remember repeat repeatedly report represent respect rest
  restrict restriction result reuse reused reusing reverse rewrite rise roots rotat(?:e|ing) running search seeing seen
  selection setting several share shar(?:e|ing) short(?:er|est) shown shrink similar simple simplif(?:y|ies|ied|ying)
  situation slow(?:er)? small(?:er|est) solve solving some sometimes somewhere sort speak special specific splitting
  spread squared squaring stable standard start stated stay steady stop strictly strong(?:er)? substitut(?:e|ing)
  subtract succeed success such sudden suitable sum summing sums supply sure surviv(?:e|al|ing) swap switch table taken
  task taught tell than their them theory thing through throughout tight(?:er|est) tiny together tolerance top touch
  toward towards? trade-?off treat trivial truly tun(?:e|ing) turn type typical unaffected under unknown unlimited
  unlucky until upon useful usually varied var(?:y|ies|ied|ying) versus very via want well what whenever whereas
  wherever whether which whichever while who whose why wide wid(?:er|est) win within world write

english beside: >
  about absolute acc actual additional after afterwards algebra all almost also altogether always any anyway apiece
  applicant approx approximate are arithmetic around attribute available avg ball bar basically batch being both
  brute-?force bucket budget candidate card case cdots cell certain characters? city claim clear coin colou?r copies
  copy corner correct count customer day decimal definite definitely defo degree device different digit direction
  distinct do doctor document does dollar done dots each easily ein element email entr(?:y|ie) eout epoch err error
  essentially est etest euro eventually every exact expected expression extra face factory fig figure final finally
  first flip for forecaster formally fraction fresh from full game general greatest group half-?planes? hand hat head
  here honestly hour image indeed individual integral into item iterat(?:e|ing) its just labelled largest last layer
  ldim ldots leaf leaves length letter level list loan logs long lot lower mail mathbb maths? max measurement member
  message microseconds? min minimal minute mistakes month more must nat natural nearest nearly neuron new next night
  nmin num number numerically observation obvious odd ones only option outcome overall own pair part participant
  pass(?:es) patient per percentage person personally photo picture pixel place player please pls position
  possib(?:le|ility|ilities) pound practically precise precisely prob probably process pts quantity queries query quite
  rate real record remaining respective respondent review roll rough rounded rounding run safe same sampled score
  second sensor sentence shall sheet should side significant simplifying simply single sir slightly slot small smallest
  spam stage statement step still strict subject submission such survivor team thanks that the then there these this
  those time token toss total transaction trial tricky true unchanged unit unlabeled unlabelled upper upwards? user val
  value var video voter way week whole whopping will winner word working year yep yes zeros

english offering: >
  afford allow amounts ans approach arrive attain become calculat(?:e|ed|ing|ion|or) choice choose choosing chose
  chosen collect come compute computed conclude contain converges cost deduce draw ensure equal evaluate exist find
  found get give given giving guarantee has have hold implie imply justified keep kept lead leaves lose made make
  namely obtain output pick produce produced promise prove qualif(?:y|ie) reach reckon remain require res return
  satisf(?:y|ies|ied) see select show sol store suffice survive take taking tend use used using weigh work yield

english rejecting: >
  absurd allege bait blunder bogus bug buggy careless classic confus(?:e|ion) daft decoy distractor dream erroneous
  fake fallacy fool foolish garbage herring joke joking kidding lecturer mate misconception misprint misread mistaken
  myth naive nonsense popular pretend retract ridiculous roommate rubbish scrap scrapp scratch silly slip sloppy stupid
  supposedly tempt textbook trick typo withdrawn

english subject: >
  accura(?:cy|te) adaboost adaptiv(?:e|ely) adversar(?:y|ial) agnostic algorithm alpha approximation arc average
  averag(?:e|ing) axis bagging ball base bayes bernstein bia bias(?:ed)? bin binary binomial bit block blumer boolean
  booster boosting bootstrap bound boundary box break calculator calculus capacity cardinality cauchy centre chain
  chance chapter chebyshev chernoff circle class classifi(?:er|e|cation) clause clopper cloud code coefficient coin
  collinear column combination complement(?:ary) complexity compression computation(?:al)? concept confidence
  configuration conjunction consisten(?:t|cy) constant contraction converge(?:nce)? convex coordinate corner corollary
  correlat(?:ed|ion) counterexample coverage cross-?validation data dataset decision definition degree denominator
  density dependen(?:t|ce) depth derivative desmos deterministic deviation diagonal dichotom(?:y|ie) dim dimension disc
  disjoint disjunction distance distribution divergence domain edge empirical ensemble entropy enumeration erm
  estimat(?:e|ion|or) event example excel expectation expert exponent exponential factor failure feature filter finite
  fit fitt fixed fold formula function gamma gap gaussian generali[sz]ation geometric geometry ghost gibbs gradient
  grid growth guessing half-?space halving hedge hoeffding holdout hull hypergeometric hyperplane hypothes[ie] iid
  impostor inclusion independen(?:t|ce) induction inequalit(?:y|ie) input instance integer interval iteration jensen
  kernel kl label labell labelling lambda leaderboard learn learnable learner lecture lemma likelihood line linear
  lipschitz literal littlestone logarithmic logic loo(?:cv)? loss lunch majority margin markov massart matrix mcdiarmid
  mean median memori[sz](?:e|er|ing|ation) minimi[sz](?:er|ation) mirror misclassif(?:y|ies|ied|ication) model monotone
  monotonic(?:ity)? negation neighbou?r network node noise noisy norm normali[sz](?:e|ing|ation) novikoff numerator
  numpy occam offset online optimistic(?:ally)? optimum ordering origin outlier output overfit overfitt overlapping pac
  parameter parity pattern pearson penalt(?:y|ie) pentagon perceptron permutation pessimistic pigeonhole plane point
  polygon polynomial pool posterior predict prediction predictor prefix prime prior probabilit(?:y|ie) proof python
  quadratic quadrilateral quantifier rademacher radi(?:us|i) radon ramp random ratio ray razor reali[sz]able rectangle
  recurrence recursion regression regret regulari[sz](?:e|er|ation) retrain risk row rule runtime sample sampling sauer
  scale scaling separa(?:ble|te|tor) sequence serfling series set shatter shift sided sigma sign simulation singleton
  size slope snooping soa space sparse sphere split spreadsheet srm statistic string stump subset substitution sup
  support supremum svm symmetr(?:y|ic|i[sz]ation) table tail target telescoping term test theorem theta threshold tie
  tolerance train translation tree triangle tuple unbiased underfit underfitt uniform union unseen update vacuous
  validation vapnik variable variance vc vcdim vector vert(?:ex|ice) vote weight width window winnow witness wolfram

italian: >
  abbi accad accant accett accompagn adatt adattament addestr afferm aggiornament aggiung aggiunt aiut alcun allarg
  allineat almen alt alternat ammissibil ampiezz analog ancor annid anticip appai appartengon appartien appen applic
  applicand applichiam appres arbitrari arrivar aspett assegn assent assicur assum assunzion attiv attravers aument
  automatic avendo avvien azzecc banal bas basat bass bastar ben bilateral brev buon cad calcoland calcolat cambi
  cambiament cambier capac capit caso central cerc certament chiam chiar chied chius cio coerent coincid com cominci
  compai compar compatibil compless\w+ comport compres comunqu concentr conclusion concord concret condizion confront
  conosc conosciut consecutiv conseguenz consent considerand contand conteggi contemporaneament contener conteng
  contenut continu contribut controll copert copertur copr corrispondent cors cos costru costruisc costruzion cresc
  crescent cui dad dann davanti debol decresc dentr deriv derivand descriv descrizion destr determin differenz
  differisc difficil dimezz diminu diminuisc dimostr dipend dirett direttament dispar disponibil dist distingu divid
  domand dov ecco effettiv efficient elenc elev entr equ equiprobabil equival esattament esattezz esecuzion esegu
  esercizi esit esperiment essendo estend estern estra estraggon estrarr estratt estrem facc facend far fatt fin finche
  finisc fiss fissar form fortun frequent garanzi generalizz gia grand grandezz grazi grupp guard ignot implic impon
  imponend import incognit incroci indic indipendentement indovin infinit influisc informazion ingress inoltr integr
  intern interruttor intersec intersezion intorn invert irrilevant isol lancio larg larghezz lavor lecit lent liber
  loro lunghezz maggior manc mantien megli membr memori mentre messaggi metod mett miglior minimizz minor misur mod
  modific molt moltiplic moltiplichiam mostr motiv multipl muov nasc necessari nostr not null ognun osserv osservazion
  ottener ottim ottimal ottimizz ovunqu parallel parl part particolar passaggi pendenz perfett permett piccol pien poi
  ponend poniam port positiv posizion poss posson pot potenz potr pratic preced precedent precisament precision predic
  predir prendend present presuppon prevision previst probabilment procediment prodott produc produzion proporzion
  proporzional propost propriet provar proveng provien puo purche qual qualch qualunqu quant quantit quel quesit qui
  raddoppi radic ragion ragionament rapid rappresent real rend rest restituit ricavand ricerc ricev ridott riduc riesc
  riferiment riguard rimast ripet ripetizion risolv risolvend rispett rispettivament rispond riusat riutilizz sal salir
  sapere sappiam sbilanciat scend scender scopr scriv segn seguent selezion semplic semplicement sempliciss semplific
  semplificand semplifichiam separ separa serv sicur sicurezz signific singol sinistr situazion soddisfarn sola somm
  sommand sopr sostitu sostituend sottra specific spess spieg spost stabil stanno stat stess strett sua success
  successiv sue sufficientement suo suoi super suppon tangent tant tard tecnic temp ten tentativ tien tip tir totalment
  trasform tratt uguaglianz unic uniformement unilateral unit usa usabil usan usand usare uscit usiam util utilizz
  utilizzand valer valg valid valut valutazion van vantaggi vari variar veder veloc verific vers vicin vinc vincitric
  vist volut vuot zeri

italian beside: >
  affermazion agl all allor anch ann appross\w+ assolut attes attribut boh candidat cart cas casell cell cert che
  chiarament ciascun cifr cioe circ client col complessiv cont copi dagl dai dal dall decimal degl dei del dell dev
  devon difett dispari distint divers dobbiam document dovrebb dovrebbero eccess element email entramb enunciat error
  esatt espression estrazion euro facce final finalment finora fras frazion general giorn gli grazie immagin inferior
  infin invariat iter lanc lanci lat livell log lung(?!i) mail mano mass massim messagg meteorolog minim minut
  misurazion nat natural negl nei nel nell neuron numer nuov ogn opzion ore ossi ovver ovviament par parol partecipant
  partit pass passagg pazient percentual pezz pixel possiam possibil praticament precis previsor prim probabil prof
  propri prov punteggi qualsias quas quell quest rispettiv round second sempr settiman sicurament significativ sol
  soltant squadr strat sugl sui sul sull superior tal tass total turn tutt ultim una utent valor ver vincitor voc volt

italian offering: >
  abbiam ammett arriv arrotond aver avrem bast basterebbero bisogn calcol calcoliam cercat commett conclud conserv
  consider cont(?:at[aeio]) contien corrispond dare deduc divent esc esist ess esser fann fornisc garant\w+ hann occorr
  occorrerebbero occorron ottenend ottengh ottengon ottenut otterrem ottien perd permetter pesa prend promess promett
  raccogl raccogli raccolt raggiung restan restituisc ricav richied richiest rimang\w+ risult scegl scegli scelg scelt
  segu servirebbero sia siano soddisf sopravviv sta tend tengon teniam trov trovat troviam ugual usat usciv valgon ved
  vengon venir vien vogli vogliono vuol

italian rejecting: >
  abbagli assurd bufal cancell compagn confond depenn distrattor esca frettolos ingenu luog refus ritir scherz sciocc
  sciocchezz svist tranell

italian subject: >
  accuratezz addestrament affidabilit agnostic alber alfa algoritm apprend\w+ approssimazion arc asse assi assiom beta
  bias binari binomial blocc booleana boosting bound calcolatric campion campionament campionari capacit capitol
  cardinalit casual cerchi circonferenz class classificator clausol cod codic codific coefficient colonn combinazion
  complessit compression concett confidenz configurazion congiunzion consistent consistenz controesemp convergenz
  convess coordinat coppi corollari costant crescit curv dat decision definizion denominator derivat deterministic
  deviazion diagonal dicotomi dimension dimezzament dimostrazion dipendent dipendenz disc disgiunzion distanz
  distribuzion disuguaglianz divergenz empiric enumerazion equazion esemp esempi espert esponent esponenzial etichett
  etichettatur event excel fantasm fasci fattor filtr finestr finit fissat formul frantum\w+ frequenz funzion gamm
  gaussian generalizzazion grad gradin grigli gusci impar impostor inclusion indipendent indipendenz induttiv induzion
  insiem integral inter intervall iperpian ipotes istanz iterazion kernel lambd legg lemm letteral lezion limit linear
  lipschitzian list logaritm logaritmic maggioranz maggiorazion margin massimizz matric medi minimizzazion minorazion
  modell monet monoton negazion neural nod norm normalizzazion numerator nuvol ordin ordinament origin ottimist
  ottimistic parabol parametr parit penalit percettron perdit pes pessimistic pian poligon polinom polinomial posterior
  predizion prefiss prevision prior probabilit punt python quadratic quadrilater ragg raggi ramp rapport rasoi
  realizzabil regol regolarizzazion restrizion ret rett rettangol ricorrenz rig righ rimpiant risch rischi romb rottur
  rumor scal scatol segment semipian semirett semispaz semispazi separabil sequenz seri sigm simmetri simmetrizzazion
  simulazion sogli sottoinsiem sovradattament spazi specular stim stimator string strisci stump suddivision tabell
  telescopic teorem termin testimon thet tolleranz traslazion triangol uniform union validazion variabil varianz versor
  vertic vettor vot
