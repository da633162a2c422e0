# The words that cannot reject a value, for the rules of evidence in words.yml. Each is a pattern with no space.
# Leave out any word with which a value could be doubted, disowned or put in another's mouth. A word that is
# missing only sends an answer to a person. English may add -s, -ed, -ing or -ly. Italian is given without its ending.
#
#   subject   the terms, of which a reason needs one        offering   they put a value forward
#   beside    they may stand next to a value, as units do   the rest   harmless where one of the first two is near

english: >
  accept accordingly across add added adding advance after again agree almost alone along already among amount appear
  appl(?:y|ies|ied) approximately approximation arbitrary argument assum(?:e|ing) becomes? been belong best better
  bigg(?:er|est) bounded build built call came can cancel candidate centre certificate certify change changing check clean
  closed? coin column coming compatible complete computing conclusion concrete condition conditional consider correspond
  course cover customer decide decrease depend dependent deriv(?:e|ed|ing) describe description device die differ
  difference directly divide dividing division doctor doubles doubling down drawn easy either empty end engineer equality
  equivalent even everywhere exceed excess explain fact fast few fewer fewest finish fix flip follow force form free
  further getting goal goes going good greater grow happen having head held hence high(?:er|est) how identical include
  included increase increasing independent inside instance itself keep kept know known larg(?:e|er|est) layer least left
  length less let level like limit logarithm long long(?:er|est) low(?:er|est) lucky making match matter maximal measure
  meet method minimi[sz](?:e|er|ing) missing much multipl(?:y|ied|ying) necessarily now obviously occur odd once ones onto
  optimal order our outside parallel particular peek perfect place plug plugging positive procedure product program
  propert(?:y|ie) proportion proportional put question range read rearrang(?:e|ing) reason reduce regardless repeat report
  respect rest result reuse reused rise sampled score seen selection setting share shown side significant simple
  simplif(?:y|ies|ied|ying) small(?:er|est) solve solving sort specific squared standard start stated stay
  substitut(?:e|ing) subtract succeed suitable sure table taken than their them through tie tight(?:er|est) together
  tolerance towards? turn type under unknown until upon version very well what whenever which whichever while who wide win
  within write

english beside: >
  about absolute acc actual additional all also altogether always any approx approximate are around attribute available
  avg bar being both card case cdots certain claim clear correct count day decimal definite different digit direction
  distinct do document does dollar done dots each ein element email entr(?:y|ie) eout epoch err error est etest euro every
  exact expected expression figure final first for forecaster fraction fresh from full game general greatest group hat
  here hour image indeed into item its just labelled largest last ldim ldots letter list loan lower mail mathbb
  measurement member message minimal minute mistakes month more must natural nearest nearly new next nmin num number
  observation obvious only option outcome overall own pair part participant patient per percentage picture please pls
  position possib(?:le|ility|ilities) pound precise prob probably pts quantity queries query rate real record respective
  review roll rough run safe same second sentence shall should simply single small smallest spam statement step still
  strict such team thanks that the then there these this those time token toss total trial true unit unlabeled unlabelled
  upper upwards? val value var voter way week whole will word year yes

english offering: >
  allow amounts ans approach arrive become calculat(?:e|ed|ing|ion|or) choice choose choosing chose chosen collect come
  compute computed conclude contain converges cost deduce draw ensure equal evaluate exist find found get give given
  giving guarantee has have hold implie imply lead leaves made make namely obtain pick produce produced prove
  qualif(?:y|ie) reach remain require res return satisf(?:y|ies|ied) see select show sol suffice take taking tend use used
  using work yield

english subject: >
  accura(?:cy|te) adaboost adversar(?:y|ial) agnostic algorithm approximation arc average axis ball base bayes bernstein
  bia bin binomial bit block blumer boolean boosting bound boundary box break capacity cardinality cauchy chain chance
  chapter chebyshev chernoff circle class classifi(?:er|e|cation) clause clopper code coefficient coin collinear column
  combination complexity compression concept confidence conjunction consisten(?:t|cy) constant converge(?:nce)? convex
  coordinate corner corollary counterexample coverage data dataset definition degree denominator depth derivative
  deterministic deviation diagonal dichotom(?:y|ie) dim dimension disc disjunction distance distribution divergence edge
  empirical entropy erm estimat(?:e|ion|or) event example expectation expert exponent exponential factor failure feature
  filter finite fit fitt fold formula function gap gaussian generali[sz]ation geometric ghost grid growth halving hedge
  hoeffding hull hypergeometric hyperplane hypothes[ie] iid independen(?:t|ce) induction inequalit(?:y|ie) input instance
  integer interval iteration jensen kernel label labell labelling learn learnable learner lecture lemma line linear
  lipschitz literal littlestone loss lunch majority margin markov massart matrix mcdiarmid mean median model monotone
  neighbou?r network node noise noisy norm numerator occam offset origin output overfit overfitt pac parameter parity
  pattern pearson penalt(?:y|ie) perceptron plane point polynomial pool posterior predict prediction predictor prefix
  prime prior probabilit(?:y|ie) proof quadratic rademacher radi(?:us|i) ramp random ratio ray razor reali[sz]able
  rectangle recurrence regression regret risk row rule sample sampling sauer scale separa(?:ble|te|tor) sequence series
  set shatter sided sign size slope space split srm statistic string stump subset support supremum
  symmetr(?:y|ic|i[sz]ation) table tail target telescoping term test theorem threshold tolerance train tree triangle tuple
  uniform union unseen update vacuous validation vapnik variable variance vc vcdim vector vert(?:ex|ice) vote weight width
  window winnow witness

italian: >
  abbi accad adatt afferm aggiornament aggiung alcun almen alt ampiezz anticip appen applic applicand assegn assicur
  aument avendo aver banal bas basat bass bastar ben bilateral brev buon calcoland calcolat cambi candidat certament chiar
  chied cio coerent coincid com compar compatibil compless\w+ comunqu conclusion concord concret condizion consecutiv
  consent considerand cont contand conteggi contenut copr cors cos cresc cui dad dann dentr deriv derivand destr determin
  differenz dimostr dipend dipendent dirett direttament divid domand dov ecco effettiv efficient elenc entr equiprobabil
  equival esattament esercizi essendo estratt estrazion estrem facc facend far fatt fin fiss fissat form fortun garanzi
  grand grazi grupp impon imponend incognit indic indovin inoltr intern intersezion lancio lat liber livell loro lung
  lunghezz maggior megli membr messaggi metod miglior minimizz minor misur mod moltiplic mostr necessari nostr null ordin
  osserv osservazion ottim ottimal ovviament parl part particolar passaggi permett piccol poi ponend port positiv posizion
  possiam posson potr precedent precisament prendend prevision probabilment prodott propriet prov puo qual qualch qualunqu
  quant quantit quas quel quesit qui raddoppi radic ragion ragionament real rend rest ricavand riferiment riguard risolv
  risolvend rispett rispettivament rispond riusat riutilizz scriv segn selezion semplic semplific semplificand separ sicur
  sicurament singol sinistr somm sopr sostitu sostituend sottra specific stanno stat stess strett sua sue suo suoi super
  suppon tip unic unilateral unit usand utilizz utilizzand valid valut verific vers vicin vist vuot

italian beside: >
  affermazion agl all allor anch ann appross\w+ assolut attes attribut cart cas cert che ciascun cifr cioe circ client col
  complessiv dagl dai dal dall decimal degl dei del dell dev devon difett distint divers dobbiam document dovrebb
  dovrebbero eccess element email entramb enunciat error esatt espression euro final frazion general giorn gli immagin
  inferior lanc mail massim messagg meteorolog minim minut misurazion natural negl nei nel nell numer nuov ogn opzion ore
  ossi ovver par parol partecipant partit pass passagg pazient percentual pezz possibil precis previsor prim probabil
  propri qualsias quell quest rispettiv second sempr settiman significativ sol soltant squadr sugl sui sul sull superior
  tal tass total tutt ultim una valor ver volt

italian offering: >
  abbiam ammett arriv avrem bast basterebbero bisogn calcol cercat commett conclud consider contien corrispond dare deduc
  divent esc esist ess esser fann fornisc garant\w+ hann occorr occorrerebbero occorron ottenend ottengon ottenut ottien
  prend raccogl raccogli raccolt raggiung restan restituisc ricav richied richiest rimang\w+ risult scegl scegli scelg
  scelt segu servirebbero sia siano soddisf sta tend trov troviam ugual usat valgon ved vengon vien vogli vogliono vuol

italian subject: >
  accuratezz addestrament affidabilit agnostic alber algoritm apprend\w+ approssimazion arc assiom binomial blocc booleana
  campion campionament campionari capacit capitol cardinalit casual cerchi class classificator clausol codic coefficient
  colonn combinazion complessit compression concett confidenz congiunzion consistent consistenz controesemp convergenz
  convess coordinat coppi corollari costant crescit curv dat decision definizion denominator derivat deviazion diagonal
  dicotomi dimension dimostrazion disc disgiunzion distanz distribuzion disuguaglianz empiric equazion esemp esempi espert
  esponent esponenzial etichett etichettatur event fantasm fattor filtr finestr finit formul frantum\w+ frequenz funzion
  generalizzazion grad gusci indipendent indipendenz induzion insiem inter intervall iperpian ipotes istanz iterazion legg
  lemm letteral lezion limit linear list logaritmic maggioranz maggiorazion margin matric medi minorazion modell monet nod
  norm numerator origin parametr parit penalit percettron perdit pes pian polinom polinomial prefiss prevision probabilit
  punt quadratic ragg raggi rasoi realizzabil regol ret rett rettangol ricorrenz rig righ risch rischi rottur rumor
  semipian semirett semispaz semispazi separabil sequenz seri simmetri simmetrizzazion sogli sottoinsiem spazi stim
  stimator string suddivision tabell telescopic teorem termin tolleranz triangol uniform union validazion variabil varianz
  versor vertic vettor vot

chinese: >
  严格 事先 代入 任何 任意 作为 使用 依据 依赖 其余 出现 分数 利用 化简 发生 取决于 句子 可见 各个 同时 固定 大小
  对应 属于 已知 带入 应用 形式 性质 情况 情形 意义 按照 接近 描述 提前 整体 整理 方法 无关 更大 更好 更小 最优 最低
  最佳 最先 最好 最高 有关 本题 条件 极限 构造 某些 根据 正整数 比例 比率 求导 相乘 相加 相同 相应 相等 符合 经过
  给定 考虑 而且 能够 自然 自由 表明 表示 表达式 要求 计算 说明 较大 较小 这些 这里 进行 通过 重复 重用 长度 预先
  题意 题目 首个 首先

chinese beside: >
  一共 一般 不同 个数 位数 元素 全部 分别 刚好 单词 参赛者 取值 向上 向下 命题 四舍五入 图像 图片 垃圾邮件 大概 大约
  实际 客户 小数 左右 应当 总体 总共 总数 总的 恰好 患者 情况下 我们 所有 才能 抛掷 数值 数字 数目 数量 文档 方式
  显然 最后 最坏情况 最终 有效 样子 次数 正好 此时 步骤 每个 测量 消息 犯错 犯错误 球队 病人 真实 精确 组合 结论 综上
  舍入 观测 试验 说法 近似 这个 这句话 选手 选项 那么 邮件 队伍 陈述 零件 顾客 预报员 预测者

chinese characters: >
  上 下 中 串 事 互 些 仍 从 代 令 们 任 会 何 作 使 依 侧 保 信 做 允 先 入 全 关 具 再 决 准 几 出 分 制 包 化
  单 参 又 发 变 可 号 合 同 后 向 含 因 图 圆 块 增 处 大 好 如 子 字 存 学 它 完 定 实 容 导 将 小 已 布 带 常
  平 序 度 式 形 必 性 恒 恰 意 成 把 抽 持 指 按 换 接 推 描 提 收 效 整 文 方 明 更 服 本 权 来 极 构 果 某 标
  样 根 格 模 正 段 比 法 测 消 添 然 照 特 独 率 现 理 生 留 盖 目 直 相 真 着 知 码 确 示 离 积 称 程 端 符 简
  算 级 线 经 结 给 编 置 者 能 自 获 表 被 覆 见 规 计 记 论 设 证 越 轴 较 输 边 过 运 近 进 述 适 逐 通 造 道
  那 部 里 重 量 长 间 阶 限 随 集 面 顺 预 额 验 高

chinese offering: >
  也就是 保留 保证 共有 共计 减少 出来 剩下 剩余 包含 化简为 即可 取值为 变为 只要 只需 可取 可得 可知 增加 存在 导出
  就是 应取 得出 得到 必须 总共有 总计 所需 推出 收集 易知 正确答案 求出 求得 求解 满足 相当于 确保 等价于 算出 算得
  约等于 结果 给出 解出 解得 趋于 趋近 足以 足够 达到 返回 还剩 选出 选择

chinese offering characters: >
  共 占 即 取 应 得 有 求 犯 答 要 解 达 需

chinese small words: >
  且 个 之 也 了 于 仅 以 件 份 位 例 倍 值 元 其 内 列 则 到 及 只 台 各 名 吧 在 地 场 均 天 对 封 就 局 层 并
  张 总 所 才 折 支 数 时 最 条 枚 棵 次 此 步 每 点 用 由 的 种 第 等 类 约 组 维 至 行 该 轮 这 都 项 题

chinese subject: >
  VC维 一致 三角形 上界 上限 下界 下限 不可知 不等式 专家 事件 二分 二项 二项式 交叉 估计 例子 假设 假设空间 偏差
  充分 充分条件 先验 公式 决策 决策树 准确率 凸包 函数 分子 分布 分母 分类 分类器 切尔诺夫 切比雪夫 划分 列表 剃刀 前缀
  区间 午餐 半平面 半径 半空间 单侧 单边 压缩 原点 参数 双侧 双边 反例 变量 可分 可实现 合取 合取式 后验 向量 噪声
  因子 圆弧 均值 均匀 坐标 基数 增长 复杂度 多数 多项式 奇偶 奥卡姆 子集 学习 学习器 定义 定理 实例 容量 宽度 对分
  对称 射线 差距 常数 平均 平面 幸存 序列 引理 归纳 必要 必要条件 惩罚 感知器 感知机 成长 打散 投票 拟合 指数 损失
  推论 收敛 数据 数据集 整数 文字 断点 方差 曲线 更新 有限 期望 权重 析取 标准差 标签 标记 样例 样本 样本点 样本量
  概念 概率 模型 正例 正则 正确率 比特 泛化 测试 测试误差 测试集 特征 独立 独立同分布 生长 界 界限 目标 直线 矩形 矩阵
  硬币 空间 突破点 算法 精度 系数 线性 经验 绝对值 维度 维数 编码 网格 置信 置信度 联合 范数 规则 训练 训练集 证明
  误差 贝叶斯 负例 超平面 距离 输入 输出 过滤器 迭代 递推 遗憾 错误率 间隔 阈值 随机 集合 霍夫丁 顶点 预测 风险
  马尔可夫 验证 验证集
