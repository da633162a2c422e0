# The words round an answer, in English, Italian and Chinese. Only words that can change an answer's meaning
# are listed, and each becomes a sign. Every other word becomes ¶, whatever it is. The later rules see that
# outline, and know no language.
#
#   →  so        ∵  because     @  with, for, if     ∨  or, but      ≠  not
#   ×  times     ÷  over        ⊕  plus              ‽  a word that changes the value in some other way
#   ⊘  a comment on a value, which may take it back
#
# lexicon.yml lists the words that are harmless, for the last rules here.
# %NAME% stands for the names of spelling.yml, and %SYMBOL% for those that are symbols. A rule's "i" ignores case.

accents:
  - ['(^|[^A-Za-z])(?:[èéÈ]|[eE]''(?= ))', '$1essere ']
  - ['([A-Za-z])[èé]', '$1e']
  - ['à', 'a']
  - ['ì', 'i']
  - ['ò', 'o']
  - ['ù', 'u']
  - ['\b(?:i\.e|e\.g|s\.f|d\.p|c\.s|q\.e\.d|c\.v\.d)\b\.?', 'abbreviation', i]
  # A numeral or a stop beside a word must not come to be part of a name or a number.
  - ['([A-H]|\d,)(?=[一二两三四五六七八九十])|([\u3400-\u9fff][,.]+|[A-Za-z]{2},)(?=\d)', '$1$2 ']
  - ['\b((?:[Tt]he|[Tt]his) [a-z]+|tricky|easy) one(?=,| is| gets| has| gives)', '$1']
  - ['\b((?:gets?|got|getting) \d+(?: (?:out )?of(?: the)? \d+)?(?: [a-z]+s)?) wrong\b', '$1 misclassified']

# Everyday phrases, put into words that the later rules know. Each entry is [words, phrases].
idioms:
  - [' kidding', '\? ?(?:lol|haha+|ahah\w*|哈哈+)']
  # Chat, which says nothing of the value.
  - ['', 'after (?:a (?:lot|bit|couple) of|a few|lots of|some|much|several) [a-z]+(?=,?[ ](?:I|it|we)\b),
          so far(?=[.!]*$), fingers crossed, by my reckoning, nice(?=[.!]*$),
          if my (?:arithmetic|maths|working|algebra) is (?:right|correct|ok),
          unless I(?:''ve| have) (?:messed|slipped) up, (?:I )?hope (?=that|this|I |you)(?![^.]*(?:no|n''t|wrong))[a-z'' ]+(?=[.!]*$),
          dopo (?:un po'' di|un sacco di|qualche|vari|molti|diversi) [a-z]+,
          spero (?:di aver|che sia|sia|vada)(?!.*(?:sbagl|err|fals))[a-z ]+(?=[.!]*$),
          se i (?:conti|calcoli) (?:sono giusti|tornano), ci ho messo un po''(?: ma)?, in pratica, incroci\w+ le dita,
          [搞弄想推做]了(?:半天|好久), (?:请|麻烦)老师(?:指正|批改|看看|看一下), 我?算了一?下(?!去),
          (?:I )?hope(?:fully)? (?:that|this|it)(?:''s| is)? (?:right|ok|okay|correct|fine|helps)(?=[ .!:)]*$),
          (?:I hope|hopefully|I guess|I reckon|lol|haha+|cheers|thank you|thx|tbh|imo|ahah\w*|spero|mi pare)(?=[ .!:)]*$),
          (?:sorry |apologies |not sure )(?:if|about|for) (?:the|my) (?:rounding|format\w*|notation)(?:''s| is)?(?: (?:a bit )?off)?,
          (?:if I(?:''ve| have)?|unless I(?:''ve| have)? mis)(?: (?:did|done|got) (?:it|this|the \w+) (?:right|correctly)|counted),
          ^(?:hi|hello|hey|ok|okay|well|right so|so yeah|yeah so|um+|emm+|hm+|mm+h?|erm+(?=,| I)|ciao|salve|buongiorno|buonasera|beh|dunque)(?: prof\w*)?(?=[ ,.!]+[\w\u3400-\u9fff]),
          (?:it |this |that )?took (?:me )?(?:a while|ages|forever|a few \w+)(?:,? but)?, for ages,
          (?:double[- ])?checked (?:it )?twice, double[- ]checked(?: it)?,
          after (?:a (?:lot|bit) of|some|much) (?:algebra|work|effort|fiddling|trial and error),
          spero (?:che )?(?:sia (?:giust|corrett)[oa]|vada bene|di non aver sbagliato(?: i conti)?),
          salvo errori(?: di calcolo)?, se non (?:erro|(?:mi |ho )?sbagli(?:at)?o(?: i (?:conti|calcoli))?),
          se ho (?:fatto|capito) bene(?: i (?:conti|calcoli))?,
          (?:un po''|un paio|un sacco)(?: di volte| di(?= cont| calc| pass| tent| iter)), scusi,
          [lc]''(?=[aeiouh][a-z]), ^老师好?(?=[,:!我]), 谢谢(?:老师)?, 哈哈+, 嘿嘿,
          ,(?:应该|希望)(?:没算?错|是对的)吧?(?=[.!]*$), 如果我?没算错的话, (?:[算验]+|检查)了(?:好?几|[一两三])[遍次],
          [算按]了(?:半天|好久), let me know if[a-z ]*(?=[.!]*$), that''s a lot(?=[.]?$), or thereabouts, piu o meno,
          sorry (?:this is|it''s|for being) late, ^right(?=,[ ]I),
          (?:ho )?(?:rifatto|ricontrollato) i (?:conti|calcoli)(?: \w+ volte)?']
  # Ways to offer a value, to tell of the work, and to speak of the subject.
  - [' we get ', '(?:I''m |I am )?(?:pretty|fairly|quite) (?:sure|certain|confident)(?: that)?(?= it''s| it is| the| [\dA-H]\b| \d|[.!]*$),
          I (?:reckon|guess), and got, ^got, ^(?:we )?expect, I''ve got, I''d go (?:for|with),
          (?:my|the) (?:calculator|code|script) (?:says|gives), (?:vien|esc|salt)[ea] fuori, mi sa che, I''m going to (?:say|go with), as (?:small|low|large|high) as(?= \d),
          it''s got(?:ta| to) be, 我(?:感觉|个人认为|这边算的), levels? off at, 我数出来,
          ^(?:after|dopo)(?= \d+ (?:days|rounds|examples|giorni|round|turni|esempi)), I''m (?:getting|going with),
          I''ll (?:go with|say), (?:I |we )?end(?:s|ed)? up (?:with|at|being), turns out,
          (?:drops?|falls?|rises?|settles?|stays?|telescopes?|simplifies|reduces|shrinks|grows|sums?|(?:goes|boils|adds?) (?:up|down)) (?:to|on|at),
          ^mi (?:pare|sembra)(?: che)?(?: sia)?(?= (?:la )?[\dA-H]\b| \d), mi (?:esce|vengono|escono|torna|da),
          (?:a me|alla fine) (?:esce|viene|da),
          (?:scende|sale|si riduce|si stabilizza|si assesta|converge|si ferma) (?:a|su), 变[成为]原来的, 是原来的,
          ^不变,?(?:还|仍)是']
  - [' we use ', 'I(?:''ve| have)?(?: just)? (?:used(?! to)|ran|did|plugged|put|iterated|counted|checked|applied|solved|substituted|took|summed|added|rounded),
          ho (?:usato|fatto|iterato|contato|applicato|risolto|sostituito|arrotondato|sommato|considerato|preso|verificato|controllato),
          ne ho contat[ei], facendo (?:i|due) (?:conti|calcoli),
          我(?:是|直接)?(?:用(?!错)|按|代入|套|数了|枚举|列|手算|计算|求|解)']
  - [' we', 'you(?= (?:can|cannot|could|need|must|still|just|always|have to|don''t|only need|only (?:get|know) [a-z]))']
  - [' term ', 'false (?:positive|negative|alarm)s?, fals[oi] (?:positiv|negativ)[oi],
          (?:says|tells (?:us|you)|promises|guarantees|does|changes) nothing, makes no difference, no contradiction, find-s, leave[- ]one[- ]out, 留一法?, 0[-/]1(?= loss|损失), (?:exact|simple|finite) version,
          my calculator, binomial(?= [a-z]{4})(?! times| over| plus| minus), natural logs?(?! of| \d|\(), [三两]项,
          (?:with no|without(?: any)?) (?:errors|mistakes), senza errori, version space,
          (?:non c''e\w* +|nessuna )contraddizione, 并?不矛盾, 没有矛盾, weak(?= learn| hypoth| class| rule),
          fair(?= coin| test), brute force, forza bruta, (?:inclusione?)[- ]e[sx]clusione?, either side,
          半(?:径|平面|空间), non (?:ci )?dice (?:nulla|niente), no better than (?:chance|guessing|random),
          se stess[oa], not? (?:\w+ )?necessary(?=[.!]*$), non (?:essere +)?necessari[oa](?=[.!]*$),
          (?:run(?:ning)?|computing) time, np-hard, tempo di calcolo, (?:go|goes|going) (?:up|down)(?! to), 减半算法,
          候选(?=[\u3400-\u9fff]), 随机猜测?, [加翻]倍后, after doubling']
  - [' term ', '错了(?=\d), 错(?=\d+[次个]), (?:ne )?sbaglia(?= \d)']
  # A rate is no second answer.
  - [', term ', ',[ ]?(?:one|two|uno|due|[12])(?: [a-z]{4,})? (?:per|for each|for every)(?= [a-z]{3}),
          ,每[^,.\d]{1,5}[一两12]个']
  - [' (term ', '[ ]?\((?:one|two|uno|due|\d)(?: [a-z]{4,})? (?:per|for each|for every)(?= [a-z]{3})']
  # Words that seem to judge, doubt or count, and do not.
  - [', true', ',[ ]it holds(?=[.!]*$),
          ,? (?:that|this|it)(?:''s| is| would be|''d be) (?:perfectly )?(?:right|correct|fine|ok|valid|allowed|sound|legitimate)(?=[.!]*$),
          ,(?:这样做?)?(?:没有?问题|是?可以的?|是?可行的?)(?=[.!]*$)']
  - [' ', 'as (?:many|much|large|big)(?=(?: examples| data| samples)?[.!]*$), tanto(?=[.!)]*$), [才下时]成立']
  - [会, '可能(?![是对错为吧正成有也不选要需的性])(?=[\u3400-\u9fff])']
  - ['1/4', '(?:a|un) quart(?:er|o)(?! of| di)']
  - ['1/3', '(?:a third|un terzo)(?=[.!]*$)']
  - [' at least ', '不能[少小低]于']
  - [不, '无法']
  - [it, 'they(?= (?:can|are|have|do|don''t|aren''t|all|may|only|both|never)\b)']
  - ['del ', '(?:dell|all|l)''(?=\d)']
  - [by, 'per(?= (?:il|la) (?:lemma|teorema|corollario|disuguaglianza))']
  - [' 0 term', '^no (?:mistakes|errors)']
  # An ordinal is read only where it names one of a list.
  - [class 1, '^(?:the first(?: one)?|la prima|il primo)(?=\.?$), (?:the (?:first|1st)|la prima)(?= class)']
  - [class 2, '^(?:the second(?: one)?|la seconda|il secondo)(?=\.?$), (?:the |la )?(?:second|2nd|seconda)(?= class)']
  - [class 3, '^(?:the (?:third|3rd)(?: one)?|la terza|il terzo)(?=\.?$), (?:the |la )?(?:third|3rd|terza)(?= class)']
  - [class 4, '^(?:the (?:fourth|4th)(?: one)?|la quarta|il quarto)(?=\.?$),
          (?:the |la )?(?:fourth|4th|quarta)(?= class)']
  # Choosing between answers.
  - [' or ', 'possibly, alternatively, otherwise, toss[- ]?up, torn, undecided,
          (?:one|two|either|any) of(?= (?:steps |options )?[A-H]\b), ^either, either (?:one|way|will do),
          (?:[A-H]|both|either|true|false)(?: is| are)? (?:equally|just as) likely,
          also (?:possible|likely|plausible|works?|fine|ok|right|correct|acceptable)(?=[.!)]*$),
          as well(?=[.!)]*$), too(?=\)), at a push, give or take, second (?:choice|option|guess),
          seconda (?:scelta|opzione), 备选, (?:partly|partially|sometimes|half)(?= true| false), 有时候?(?=[对错]),
          [两三四五六七八][三四五六七八九](?=[个次种]), 50[/-]50, fifty[- ]fifty, ^no,? (?:yes|si), magari, altrimenti,
          al limite(?= (?:la )?[A-H]\b| \d), eventualmente, in alternativa, indecis[oa], a scelta,
          ^un[oa] (?:de(?:i|lle) due|di), va bene (?:anche|uguale\w*), [二两三]选一, 选[一两]个, 其中[之的]?一,
          (?:[两二]者| |\b)之一, 任选, 一半一半, 五五开, 都像, 两可, 拿不准, 纠结, 说不定, 没准, 要么, 要?不然,
          也(?:行|可以|不?对|错|说得通)(?=[.!)吧]*$)']

# Only where the question asks for the faulty step: there, to fault a step is to choose it, and to praise it is not.
asks for a fault: '^the (?:first )?(?:faulty|false) (?:step|claim)$|^il (?:primo )?passo (?:sbagliato|errato)$|^(?:最先|第一个)?出错的步骤$'
faults:
  - ['\b((?:step|claim|line) [A-H]) (?:is|''s|that''s|that is) (?:the (?:first )?(?:one|step) that is )?(?:wrong|incorrect|false)(?=[,.;:!]| because| since| as |$)', '$1', i]
  - ['\b([A-H])(?: is(?: the)?(?: first)?(?: one| step)?)?(?: that| which| where it)? (?:does(?:n''t| not) follow|goes wrong|breaks(?: down)?|fails|(?:is )?(?:faulty|flawed|invalid|unjustified|not (?:valid|justified))|the (?:mistake|error|flaw|problem|culprit|(?:faulty|dodgy|bad) (?:step|one)))(?=[,.;:!]| because| since| as |$)', '$1', i]
  - ['\b(pass(?:aggi)?o [A-H]) (?:è|e'') (?:quello )?(?:sbagliato|errato)|\b([A-H]) (?:che )?non (?:segue|regge|è (?:valid|giustificat|lecit)[oa])', '$1$2', i]
  - ['(步骤 ?[A-H]|[A-H] ?(?:这一?)?步骤?)是?(?:开始)?(?:错了|错误|出错了?|有[误错]|有问题|不成立|不对|推不出来?)(?=[,.;:!]|$)|从?([A-H])(?:开始就?出?错了?|有问题|推不出来?)(?=[,.;:!]|$)', '$1$2']
  - ['^(?:[Tt]he (?:first )?(?:problem|flaw|issue|mistake|error) is(?: in| with| at)?|[Ii]t (?:first )?(?:goes wrong|fails|breaks(?: down)?) (?:at|in)|[Ii]l problema (?:è|sta) (?:nel(?:la)?|in|al))(?= (?:step |pass\w+ )?[A-H]\b)', 'Answer:']
  - ['(\b[A-H]\b[,:( -]+(?:(?!not|n''t|non|only|solo|[不只才]|\b[A-H]\b).)*)(?:\b(?:is (?:fine|correct|valid|sound)|correctly|no (?:error|mistake|flaw))|è (?:corrett|giust|valid)[oa]|是对的|是正确的|没有?[错问])(?=[.)!题]*$| there| in th)', '$1 decoy ']
  - ['^(\W*(?:\w+ )?[A-H][,:( -]+(?:(?!\b[A-H]\b)[^,.;]){8,}?)(?:fails|is(?:n''t| not) enough|non basta|不够|不成立)(?=[.)]*$)', '$1 stops']
  - ['^((?:\w+ ){0,2}[A-H]) (?:follows|holds|survives|is (?:valid|justified|correct|fine)|segue|regge|è (?:valid|giust|corrett))|^([A-H])[^,.;:(不才只]*(?:成立|对的|正确)', '$1$2 decoy ']

# Each entry is [sign, phrases].
connectives:
  - [¶, 'or so']
  - [→, 'so, hence, thus, therefore, implies, iff, quindi, dunque, percio, pertanto, da cui, ∴, 所以, 因此, 于是, 从而, 故']

vocabulary:
  - [¶, '(?:theorem|corollary|lemma|teorema|corollario) \d+\.\d+, (?:定理|推论|引理) ?\d+\.\d+, round(?:s|ed|ing)? up to,
         due to, per(?= simmetria| definizione| induzione), 第[一二三四五](?!个?类|个?[.]?$), 一[定共般致些样直旦下化], 一个个, 零件, 三角, [四五]边形, 二[分项], (?:each|every) one, 唯一, 不等式, [次个]错误?, 可以, 可能的, 非常, 非负, no one,
         ,\s?which, ,\s?(?:il )?che']
  - [→, 'Rightarrow']
  - [',≥,', 'or (?:more|greater|larger|above), o piu, [或及]?以上']
  - [',≤,', 'or (?:less|fewer|smaller|below), o meno, [或及]?以[下内]']
  - [≥, 'at least, not? (?:less|fewer) than, greater than or equal, almeno, non meno di, maggiore o uguale,
         至少, 最少, 不[少小低]于, 大于或?等于']
  - [≤, 'at most, not? (?:more|greater) than, less than or equal, up to, not exceed, al massimo, al piu,
         non piu di, non supera, minore o uguale, fino a, 至多, 最多, 不超过, 不[多大高]于, 小于或?等于']
  - ['>', '(?:much |way |far |well )?(?:(?:more|greater|larger|bigger|higher) than|above), (?:molto |ben )?(?:piu(?: grande)?|maggiore) di, oltre, 远[大高]于, 超过, [多大高]于']
  - ['<', '(?:much |way |far |well )?(?:(?:less|fewer|smaller|lower) than|below), (?:molto |ben )?(?:meno|minore|piu piccol[oa]) di, sotto, 远[小低]于, [少小低]于, 不到']
  - [∵, 'because, since, perche, poiche, infatti, siccome, in quanto, dato che, essendo, 因为, 由于']
  - [∨, 'or, but, maybe, perhaps, actually, wait, unless, between, o(?!\(), oppure, ma, forse, anzi, tra, fra,
         或者?, 还是, 可能, 也许, 但是?, 而是, 之间, at first, first (?:got|thought|had|wrote), initially,
         originally, all''inizio, inizialmente, 一开始, 起初, 本来, 原本, 以为']
  - [¶⊘, 'wrong, incorrect, false, too, fails?, impossible, unlikely, doubt\w*, insufficient, nope, no way, no idea,
          no(?=[.!]*$), (?:not|\w+n''t) (?:be )?(?:right|correct|it|enough), sbagli\w+, errat[oa], fals[oa], tropp[oaie],
          impossibile, insufficient[ei], dubito, non (?:essere +)?(?:giust[oa]|corrett[oa]|basta\w*|va bene),
          [算写做]错, 错[了的], 错误?(?=[.!)]|$), 有误, 太, 不(?:对(?!于)|正确|够|行)']
  - [≠, '(?:and )?not, \w+n''t, cannot, never, neither, except, rather than, instead of, (?:e )?non, tranne,
         eccetto, invece di, other than, different from, divers[oa] da, no(?= \d),
         exclud\w+, rules? out, esclud\w+, 除了, 排除, 没有, 不同于, 而?不(?!同)是?, 并?非']
  - ['@', 'with, for, at, when, if, where, using, con, per, quando, se, dove, 当, 对于, 其中, 以(?=[\d≥])']
  - [',', 'and, ed, 和, 与']
  - [×, 'times, multiplied by, volte, 乘以?']
  - [÷, 'over, out of, divided by, diviso, fratto, su, 除以']
  - [⊕, 'plus, piu, 加(?!了)上?']
  - ['-', 'minus, negative, meno, negativo, 负, 减去?(?=[\w(])']
  - [√, '(?:square )?root of, radice (?:quadrata )?di, 根号']
  - [∞, 'inf, infinit[yeoa], infty, oo, unbounded, illimitat[oa], 无穷大?, 无限大?']
  - [1/2, '(?:a|one)[ -]half(?! of), un mezzo, 一半']
  - [0, 'zero, none, nessun[oa]?, 零']
  - [1, 'one, uno, 一']
  - [2, 'two, due, 二, 两']
  - [3, 'three, tre, 三']
  - [4, 'four, quattro, 四']
  - [5, 'five, cinque, 五']
  - [6, 'six, sei, 六']
  - [7, 'seven, sette, 七']
  - [8, 'eight, otto, 八']
  - [9, 'nine, nove, 九']
  - [10, 'ten, dieci']
  - [11, 'eleven, undici']
  - [12, 'twelve, dodici']
  - [16, 'sixteen, sedici']
  # For the comments below: ⊨ says that a value is the answer, and ≡ links it to something said of it.
  - [¶⊨¶, 'answer, (?:faulty|flawed)(?= step), justified, giustificat[ei], break point, learnable, apprendibil[ei], result, solution, enough, sufficient, suffices?, need\w*, requir\w+, necessary, minimum, maximum,
          least, smallest, largest, total, in all, round\w*, risposta, risultato, soluzione, basta\w*, sufficient[ei],
          necessari[oe]?, minimo, massimo, totale, in tutto, arrotonda\w+, serv[eo]\w*,
          需要, 答案, 结果, 所求, 够, 即可, 最[小大], 取整']
  - [¶≡¶, 'is, are, was, were, seems?, looks?, sounds?, would, could, might, holds?, follows?, works?, ok, fine, valid,
          correct, equals?, gives?, (?:I|we) (?:get|got|obtain|have), it''s, (?:comes|works) (?:out )?to, vale, viene,
          risulta, ott(?:engo|iene|eniamo), 得[到出]?, 等于, 选(?!项)择?, essere, sono, era, sembra\w*, sarebbe, pare, va bene, giust[oaie], corrett[oaie],
          是, 为, 看, 似乎, 好像, 应该, 很, 偏, 问题, 正确, 成立']

quantities:
  # Brackets that offer a second answer: 548 (also 549), 548 (549 with rounding).
  - ['(\([^()]*)(?:\b(?:also|probably|anche|pure|probabilmente)\b|也(?!就))|([(∵].*(?:\b[A-Za-z]\b|[A-Z][a-z]\b|\d)[ ¶≡]*)possibi?le\b(?! ?\w)', '$1$2∨']
  - ['(\( ?\d+(?:[.,]\d+)? *)(?:@|(?:without|senza|counting|including|contando|includendo)\b)', '$1∨']
  - ['(\d)-(?=fold\b)', '$1 ']
  - ['(^|\D)十', '$1 1十']
  - ['(\d)十(?!\d)', '$10']
  - ['(\d)十', '$1']
  - ['(\d)点(?=\d)', '$1.']
  - ['百分之 ?([\d.]+)', '$1%']
  - ['(\d)百(?!\d)', '$100']
  - ['(\d)百(?=\d\d)', '$1']
  - ['(\d)千(?=\d{3})', '$1']
  - ['(\d+) ?分之 ?(\d+)', '$2/$1']
  - ['(\d) ?(?:thousand\b|mila\b|千)', '$1e3 ']
  - ['(\d) ?万', '$1e4 ']
  - ['(\d) ?(?:million|milion[ei]|mln)\b', '$1e6 ']
  - ['(\d) ?亿', '$1e8 ']
  - ['(\d) ?(?:billion|miliard[oi])\b', '$1e9 ']
  - ['(\d|\)|\b[A-Za-z]) ?(?:squared\b|al quadrato\b|的?平方)', '$1^2']
  - ['(\d|\)|\b[A-Za-z]) (?:(?:raised )?to the(?: power(?: of)?)?|elevato (?:a|alla)|alla) (?=[\d(]|[A-Za-z]\b)', '$1^']
  - ['\b(\d)[ -](?:thirds?|terz[oi])\b', '$1/3']
  - ['\b(\d)[ -](?:quarters?|quart[oi])\b', '$1/4']
  - ['(^|[^\d.])\d ?(?:sig(?:\b|nif|fig)|s\.?f\b|d\.?p\b|decimal|figures|digits|cifre|abbreviation|位(?=有效|小数))\w*|(保留|精确到|小数点后)\d位', '$1¶⊨']
  - ['\b(?:[Aa]fter|[Bb]efore|[Dd]opo|[Pp]rima di)(?= (?:step )?(?:\d|[A-H]\b))', '‽']
  - ['\b(?:min|max|ceil(?:ing)?|floor(?=\)))\b\.?(?! ?[({_])', '¶', i]
  - ['\b(?:\w*illions?|\w+ths|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|thousands?|hundreds?|dozens?|third|thirds|quarters?|half|twice|double|cubed?|square|power|complement|opposite|reciprocal|inverse|logarithm|percent|recurring|repeating|periodico|mill[ae]|\w*mila|\w*cento|vent[iu]\w*|(?:tre|quara|cinqua|sessa|setta|otta|nova)nt\w+|mezzo|meta|terz[oi]|quart[oi]|doppio|quadrato|cubo|inverso|opposto|logaritmo|sin|cos|tan|sum|pm|mod)\b|[十百千万亿半]|分之|次方|循环|倒数|对数', '‽', i]

# Only where a statement is called true or false. The true error is no verdict.
verdicts:
  - ['\btrue(?= (?:error|risk|radi|prob|value|mean))|errore vero|错误率', '¶', i]
  - ['\b(?:true|correct|ver[oa]|corrett[oa]|giust[oa])\b|正确|成立|没错|[对真](?![\u3400-\u7683\u7685-\u9fff])', '⊤', i]
  - ['\b(?:false|incorrect|untrue|wrong|fals[oa]|errat[oa]|sbagliat[oa])\b|错误?|假(?![\u3400-\u7683\u7685-\u9fff])', '⊥', i]
  - ['^(?:yes|yeah|yep|si)(?= (?:it|that|this|the|they|we|because|since|as|perche|essere)\b)|^(?:yeah|yep|certo|esatto|certamente)(?=[,.!]|$)', '⊤,', i]
  - ['^([⊤⊥]) as\b(?! long| if| far)', '$1 because']
  - ['^(?:no|nope)(?= (?:it|that|this|the|they|we|because|since|perche)\b)|^nope(?=[,.!]|$)', '⊥,', i]
  - ['(^|^[^:]*: ?)(?:yes|si|[TV✓√]|是的?|可以的?|能|that works)(?=[,.:;!]| [-(]|$)', '$1⊤', i]
  - ['(^|^[^:]*: ?)(?:(?:no, )?(?:not (?:necessarily|always|in general)|non (?:sempre|necessariamente|per forza))|no|未必|[F✗*]|否|不(?:[是能会用]|需要)?|不一定)(?=[,.:;!]| [-(]|$)', '$1⊥', i]

# A word has three letters or more, and is not options such as ACD, names run together such as epsN, or applied.
# Two letters are a product, unless they are a common word that stands clear of any operator.
# ∘ marks one that says nothing by itself. To name a source is to offer the value.
other words:
  - ['\b(?:[Bb]y|[Ff]rom)(?= the| [A-Z][a-z])|\b[Dd]al(?:la)?\b|根据|由', '¶⊨¶']
  - ['\b(?:(?:of|in|di|il|la)(?= [a-z]{3})|the|about|approx\w*|roughly|circa|[nd]el|pari|step|options?|passaggio|opzione)\b(?!\()|大?约|步骤|选项', '¶∘¶', i]
  - ['(^|[^A-Za-z_])(?!(?:[A-H]+|[A-Za-z]?(?:(?:%NAME%)[A-Z]?)+[a-df-rt-z]?)(?![A-Za-z]))[A-Za-z]{3,}(?![A-Za-z_^({])', '$1¶']
  - ['[\u3400-\u9fff]{1,3}|\b(?:VC|KL)\b(?!\()|\bI(?= [¶∨≠])', '¶']
  - ['\b[A-Za-z]{1,2}''(?=¶)|\b(?:[Ii]t|I|[Ww]e)''[a-z]{1,2}\b', '¶']
  - ['(^|[^-+*/^ \w)]|[^-+*/^] )(?:(?:a[dilmnst]|b[ey]|c[aei]|d[aio]|ed|fa|g[eo]|h[aeo]|i[flnost]|l[aeo]|m[aeiy]|n[eo]|o[fknr]|s[eiou]|to|u[nps]|va|we)(?: |(?=[¶,.:;)]|$))(?![+*/^]|- ))+', '$1¶ ', i]
  - ['(^|[¶@≤≥<>,:(→] ?)[aei] (?=¶)', '$1']
  - ['([\wα-ω)]) e (?=[¶→])', '$1 ']
  - ['([¶≤≥] )[ae] (?=[\d.(])', '$1']
  - ['¶(?:[-'']¶|''[a-z]{1,2}\b|\.(?= ))+', '¶']

signs:
  - ['-->|->|==>|=>|[⇒⟹]', '→']
  - ['<=', '≤']
  - ['>=', '≥']
  - ['([^\d)]|\d{3}|^)!=|<>|/=', '$1≠']
  - [':?==?', '=']
  - ['([\wα-ω)}]) ?⊕', '$1+']
  - ['⊕', '¶']
  - ['¶ ?!+', '¶.']
  - ['["“”?]|^''|''$', ' ']
  - [' +', ' ']

# A value that is the subject of a verb is commented on, unless the verb offers it.
comments:
  - ['¶([≡⊨∘])¶', '$1']
  - ['([\wα-ω)%∞⊤⊥])[ ¶∘@]*≡[ ¶∘≡⊤⊥]*(?=[,.;:!()∵@∨]|$)', '$1 ¶⊘']
  - ['[≡⊨∘]', '¶']
  - ['¶+', '¶']
  - ['(?:[,.;:∵-][ ¶]*⊘|[(\[][ ¶]*[⊘≠][ ¶⊘]*[)\]])[.!]*$', ' ∨⊘']

label:
  - ['^(?:\d?\([a-h]\)|\d?[a-h][).:]):? (?![-+*/^] )', '']

# What is said beside the answer. A remark that offers another answer stays, and so counts against it.
asides:
  - ['\bPr? ?(?:\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\))(?= *[=≤≥<>¶])', 'P']
  - ['[Nn] ?→ ?\+? ?∞', '¶']
  - ['([^ ]) ?[(\[](?=[^()\[\]]*[¶∵@≠])(?:[^()\[\]∨]|\([^()∨]*\))*[)\]]', '$1 ¶']
  - ['([¶⊤⊥]) ?\([^()∨]*[=≤≥<>][^()∨]*\)(?=[ .]*$)|(\d) \([^()∨]+[=≤≥<>][^()∨]*\)(?=[ .]*$)', '$1$2']
  - ['([\wα-ω∞⊤⊥][^∵]*?)(?: - )?∵(?![^∵]*→[^→]*[\d⊤⊥])[^∨]*$', '$1']
  - ['(\d|[^ ][,;]) ?≠[¶ ]*[\w(][^,;∨→≤≥⊤⊥]*$', '$1']
  - [' - (?=¶ ?¶)', ', ']
  - ['(\d%?) ?\((?:9\d(?:\.\d+)?) ?%\)', '$1']
  - ['(\d) \( ?=? ?([\d.,]+ ?%)\)', '$1, $2']
  - ['(^|[¶@] ?)([\d.,]+) ?≤ ?([A-Za-zεδ]\w*)$', '$1$3 ≥ $2']
  - ['(^|[¶@] ?)([\d.,]+) ?≥ ?([A-Za-zεδ]\w*)$', '$1$3 ≤ $2']

# Of "547.4 → N = 548" only the end is the answer.
conclusion:
  - ['→[^\wα-ω∞≠∨‽]*$', '']
  - ['^[^∨]*→', '']

# Each of these may be meant or not, so the text is judged both with it and without.
other readings:
  - ['([\d%]|\^[A-Za-z]) ?!+(?=[ ,.]*(?:[¶∵]|$))', '$1']
  - ['^\(\d\d?\) (?![+*/^×÷(]|- )', '']
  # The total may come second in C(k, n). Only an order that would give 0 is turned round.
  - ['C ?\([{(]?(\d+)[})]?, ?[{(]?(\d+)[})]?\)', 'C(max($1, $2), min($1, $2))']
  - ['(?!^0x|exp)([\d)}!%]|\b[A-Za-z]) ?[xX] ?(?=[\w(.√α-ω])', '$1*']
  - ['×', '*']
  - ['(\w+|\([^()]*\)) ?(?:÷|choose) ?(\w+|\([^()]*\))', 'C($1, $2)']
  - ['÷', '/']
  - ['@ ?(?:¶ ?){0,2}[^¶,;@∨→⊘]+(?:,\d+%?)?|\b9\d ?% ?(?=¶)', '¶']
  - ['(^|[¶@,] ?)(?:[A-Za-z]|%SYMBOL%)(?:_\w+|_\{\w+\})?(?:\(\w+\))? ?(?:¶⊘|(?=¶|[.,]?$))', '$1']
  - ['(¶ ?)[A-Za-z]:', '$1:']
  - [' ?= ?(?:[A-Za-z]|%SYMBOL%)\.?$', '']
  - ['^(?:[^≠‽⊘∨]*[=→≤≥])?([^=→≤≥]*)[=→]([^=→]*)$', '$1, $2']
other numbers:
  # A comparison or a formula that follows the value, a factor written as 16x, and two values with a stroke between them.
  - ['([\d%)])(?:,|[ ,]*¶)[ ¶,]*[<>][ ¶]*(?:[\d.,/]+%?|%SYMBOL%)[ ¶A-H.]*$', '$1']
  - ['(\d) \((?=[^()]*\b[a-df-z]\b)[\w +*/^-]+\)\.?$', '$1']
  - ['^([¶ ]*)(?:[x*] ?([\d.]+)|([\d.]+) ?[xX*])([¶ .]*)$', '$1$2$3$4']
  - ['(^|= ?)(?!1 ?[/-])([\d.,]+) ?[/-] ?(?!\2$)([\d.,]+)$', '$1$2 ∨ $3']
  - ['([.,]\d*)\((\d+)\)', '$1$2$2$2$2$2$2$2$2$2$2']
  - ['([\d%)])(?: [(\[]|\((?=[\d.,/]+\)))((?:[^()\[\]]|\([^()]*\))*)[)\]]([¶ .]*)$', '$1, $2$3']
  - ['\b0\*(?=\d)', '0.']
  - ['\* ?10 ?(-\d+)', '*10^($1)']
  - ['(\d) ?[eE](?: ?([-+]) ?| ?)(\d)', '$1e$2$3']
  - ['(\d) ?[kK]\b', '$1e3']
  - ['(\d) ?M\b', '$1e6']
other formulas:
  - ['([\wα-ω)\]}!⌉⌋])[ .]+[(\[]\d\d?(?:\.\d\d?)?[)\]]\.?$', '$1']
  - ['C ?\(([{(]?\d+[})]?(?=, ?[{(]*[A-Za-z])|(?:[^(),nN]|\([^(),nN]*\))+(?=,[^,)]*[nN])), ?((?:[^(),]|\([^(),]*\))+)\)', 'C($2, $1)']
  - [', ?[A-Za-z] ?[≥>] ?\d+\.?$', '']
  - ['(^|[^A-Za-z_])([A-Za-z])(\d)(?![\d^])', '$1$2^$3']
  - ['(^|[^A-Za-z_])([A-Za-z])(\d)(?![\d^])', '$1$2*$3']

# Where even the first reading is a guess. A word may do anything to a formula, or to one number among several,
# and a number's product with no sign may be something else: 0.8(3) is a recurring decimal in Italy.
# So may 0.6... be. A dash that stands apart may be no minus sign, (n k) no product,
# a last ! no factorial, and a last (2) no factor.
doubts:
  formula: '[¶∵@≠×÷]|\([A-Za-z] \w\)|!$|(?:[\d)α-ω]|\b[A-Za-z]|%SYMBOL%) ?\(\d\d?\)\.?$'
  number: '^[¶ :]*- |\)!$|\d\.{3}|^(?=.*[¶∵@≠×÷]).*\d[^\d]*[^\d.,''/ ][^\d]*\d|(?:[\d%] ?[(\[](?! ?¶)|\d [eE]\b|\d[eE](?![-+]?\d)|\* ?10 ?-\d|\b0\*\d)[^=→]*$|= ?[\d.,]+ [A-Za-zα-ω]\w* ?='
  # A line of a derivation with a log of no base, a rounded constant, e for ε, a power that may reach further,
  # or a word that takes it back.
  step: '[Ll]og(?![_a-z\d])|\d[.,]\d{3}|\be(?![a-z]| ?\^)|ln ?\d+\^|\^\d/\d|!$|[Oo]ops|[Ww]rong|[Ss]bagli|错'

# No list can know every way of rejecting a value, so an answer among words needs evidence that it is asserted.
# The text is read a second time: by `preparation`, `phrases` and `known`, then as far as `quantities`, then by `evidence`.
# It offers no value if a ¿ is left. A name between % signs stands for a list of lexicon.yml.
#
#   §  a term of the subject     ⊨  a word that offers     ·  another harmless word     |  a stop
#   ¿  a word that is not known to be harmless             ⊗  a word that not even a reason may hold
preparation:
  # A symbol that is spoken of is a term.
  - ['\bE_?\{?(?:in|out)\b\}?|\b(?:[NHgh]|delta|eps|epsilon)(?! al| to | squared|的?平方)(?= [a-z]{2}|[\u3400-\u9fff])', 'term']
  - ['_ ?(?:\{[^{}]*\}|\w+)|\\[a-z]+|\bPr? ?[(\[][^()\[\]]*[)\]]', '']
  # A remark on the answer as an answer is no reason: B, a poor choice.
  - ['[-,:(] ?(?:(?:an?|the) (?!right|correct|only|best|final|exact)[a-z]+ (?:choice|option|answer|guess|pick)|(?:una |la )?(?:risposta|opzione) (?!giusta|corretta|finale|esatta|essere|[A-H]\b)[a-z]{4})', '⊗']
  # A result may bear any name.
  - ['\b[A-Z][a-z]+(?=(?:''s)? ?(?:theorem|inequality|lemma|定理|不等式|引理))|\b(?:teorema|disuguaglianza|lemma) di [A-Z][a-z]+', 'theorem ']
  # What is counted may be unknown, if it is in the plural and something asks for it. People may only be counted.
  - ['\b((?:need\w*|requir\w+|least|most|serv\w+|bastano|occorrono|almeno) [\d.,]+) [a-z]{4,}[sie]\.?$', '$1', i]
  - ['(\d) ?(?:students|people|studenti|persone|[名个位]?(?:学生|人))', '$1']
  # A last "not", words after a question, and "error" as a remark.
  - ['[-,.;!] *not[.!]*$|error (?:here )?is to\b|\?(?=\)|.*[A-Za-z\u3400-\u9fff])|[-,(] ?errore?\b(?! ?[\w=:])', '⊗', i]
  - ['\b(?:%english rejecting%|%italian rejecting%)\b|%chinese rejecting%', '⊗', i]

# Phrases that mean other than their words do. Each entry is [sign, phrases].
phrases:
  - [' ⊨ ', '(?:I|we|you)(?:''d| would)? (?:think|believe|say|got|get|have|need|obtain\w*|f(?:ou|i)nd|cho+se|pick|go with),
         (?:I|we) (?:calculate\w*|compute\w*|conclude|make it|worked it out), (?:comes|works) out, will do, after rounding, round\w* (?:down|off), (?:much )?tighter,
         (?:my|our|la mia)(?= final| (?:answer|result|risposta)(?: is| essere|:)), (?:bound|theorem|corollary|formula) says,
         (?:mi|a me) (?:viene|risulta|esce), direi, (?:penso|credo)(?: che)?(?: sia)?, secondo me,
         ho (?:ottenuto|trovato|calcolato|scelto), 我(?:认为|觉得|的答案|选|算[得出的]|得到), 应该']
  # A question may ask for the wrong step.
  - [§, '(?:wrong|faulty|flawed|incorrect|invalid|false|bad)(?= step| line| use), right(?= answer| option| choice| one),
         (?:mistake|flaw)(?= bound| is (?:in|at|step)| lies| occurs| in step), (?:in|out[- ]of|off)[- ](?:sample|training),
         [a-z]+-sided, held[- ](?:out|back), of them, (?:true|training|test|empirical|sample|the) error(?= \w), to be safe,
         worst(?=[- ]case| error), bad(?= event| hypoth| sample), (?:sbagliat|errat)o(?= il pass), errore (?:vero|di|empirico),
         pass(?:aggi)?o (?:sbagliat|errat)o, scart[oi](?= *(?:essere|=|:|vale|di|assol|medio|mass|tra)), (?:caso|errore) peggiore,
         (?:错误|出错|有误|有问题)的(?=步|一步|是), (?:错误?|问题)出?在, [次个]错误?, 最坏(?=情|的?误)']
  - [⊗, 'I(?= (?!%english subject%\b|round\b)[a-z'']*[^ie ]\b|''), my, me, mine, s?he, his, her, you, (?:some|no|any|every)(?:body|one),
         friend, (?:al)?though, however, yet, trap, opposite, rul\w+ (?:it |this |that )?out,
         (?:exclud|contradict|eliminat|refut|reject|discard|dismiss|confut|smenti|esclu[ds]|scart)\w+,
         mi[aeo]?, lui, lei, qualcun[oa], amic[oa], ho, avevo, pero, tuttavia, sebbene, trappola, contrario,
         (?:not|\w+n''t|never|non|wrong|incorrect|false)\b[^,.;:]*\b(?:answer|option|choice|risposta|opzione|scelta)(?! [A-H]\b),
         (?:risposta|opzione|scelta) (?:sbagliata|errata|falsa), [不非错][^,.;:]*(?:答案|选)(?! ?[A-H]),
         than (?:the )?(?:correct|right|actual|answer|true (?:answer|value)), than[^,.;]* (?:need|requir)\w+, secondo chi, 于(?:正确|答案),
         我(?!们), [你他她], [有别]人, 同学, 不过, 然而, 虽然, 可惜, 说(?![明法]), 陷阱, 相反, 排除']
  - [' ¿¿', 'if, would, se, sarebbe, 如果, 要是, 若']
  - [' ¿', 'was, were, seems?, looks?, sounds?, could, might, really, (?:in|an|the|per|un) errore?(?= *(?:[,.;!)]|$)),
         prima(?! [a-z]{5}), era, sembra\w*, pare, 算了, 似乎, 表面, 上当, 小心, [过大小]了, 过[大小高], 好像, 看(?!出), 偏(?!差), 问题']
  # These are seldom numbers, so they are no sign of a reason.
  - [' ', 'one(?![- ](?:half|third|quarter)), uno, none, nessun[oa]?, 一(?=[步项组直旦下]|个(?!个))']

known:
  - ['\b(?:%english subject%|%italian subject%)\b|%chinese subject%', ' § ', i]
  - ['%chinese offering%', ' ⊨ ']
  - ['%chinese beside%', ' ']
  - ['%chinese%', ' · ']

evidence:
  - ['\b(?:%english offering%|%italian offering%)\b|%chinese offering characters%', '⊨', i]
  - ['\b(?:%english beside%|%italian beside%)\b|%chinese small words%|¶', ' ', i]
  - ['\b(?:%english%|%italian%)\b|%chinese characters%', '·', i]
  - ['(^|[^A-Za-z])(?!(?:[A-H]+|[A-Za-z]?(?:(?:%NAME%)[A-Z]?)+[a-df-rt-z]?)(?![A-Za-z]))[A-Za-z]{3,}', '$1¿']
  - ['\b(?:no|ko)\b|‽|[\u3400-\u9fff]{1,2}|[^ -~Α-ω§·⊨≡¿⊗⊘→∵∨≠×÷⊕≤≥√∞⊤⊥⌈⌉⌊⌋⇒⟹±°✓✔✅“”\u3400-\u9fff]+', '¿', i]
  - ['\b(?:[A-Za-z]?[a-z]''|[A-Za-z][a-z]\b)|''[a-z]\b', ' ']
  # A second answer of the same shape, with words that say nothing of the subject: 548 (I get 549).
  - ['(?:^|[^\d.,])\d+[ §]*\((?=[^()]*[ ⊨≡·])[ ⊨≡·]*\d+[ ⊨≡·]*\)|[.,]\d+[ §]*\((?=[^()]*[ ⊨≡·])[ ⊨≡·]*\d[.,]\d+[ ⊨≡·]*\)|\b[A-H]+ *\([ ⊨≡·]*[A-H] *\)|\b[A-H]\b[^(]*\([A-H] *¿', '¿']
  - ['≠[ ≡]*⊤', '⊥']
  - ['≠[ ≡]*⊥', '⊤']
  - ['≠(?= *[\d.A-H]| *[a-z]\d)|(\d)[.,](?=\d)', '$1']
  # A remark on another number: 548 (547 is too small).
  - ['\b(\d+)\b([^\d(]*)\((?!\1\b)(?=[^()]*[⊘≠§×=<>≤≥])\d[^()⊗]{0,24}\)', '$1$2']
  - ['([\w)])\(([^()·¿≠⊗⊘]*)\)', '$1$2']
  - ['-+>|=+>|[⇒⟹]', '→']
  - ['[,.;:!()\[\]]| - |^|$', '|']
  - ['([∵→∨])', '|$1']
  # A reason speaks of the subject. After "because" or before "so", its other words are free.
  - ['([\w∞⊤⊥].*?)∵(?=[^|]*[§\d=<>≤≥])[^|⊗]*(?=\|)', '$1']
  - ['∵(?=[^|]*[§\d=<>≤≥])[^|⊗]*(?=\|.*[\dA-H∞⊤⊥^])', '']
  - ['\|(?=[^|]*[§\d=<>≤≥])[^|⊗]*(?=\| *\|→.*[\dA-H∞⊤⊥^])', '']
  # After an option or a verdict (∴) a reason needs no "because", and may then have one unknown word.
  - ['^([| §·⊨≡]*(?:[a-h]\|[| ]*)?(?:[⊤⊥]|[A-H]+\b)(?:[| ]*(?:e )?[A-H]\b)*[ §]*\|.*)', '$1∴']
  - ['\|(?![^|§]*⊘)(?=[^|]*[§\d=<>≤≥])(?![ §·⊨≡]*(?:[⊤⊥]|[A-H]+)[ §]*\|)[^|¿⊘⊗∨]*[¿⊘]?[^|¿⊘⊗∨]*(?=\|.*∴)', '']
  # With no term, a verdict's reason has harmless words alone: several, or after "because" or "so". "False" may add "not".
  - ['^([| ]*⊥[ |][^¿⊘⊗⊤∨]*)≠(?=[^¿⊘⊗⊤∨]*∴)', '$1']
  - ['^([| ]*[⊤⊥] *)\|[| ]*(?:[∵→]|(?:[ ≡@]*[·⊨]){3})[ ·⊨≡@]*(?=\|.*∴)', '$1']
  # Harmless words can add up to "far from 548" or "548 can go". So none leads straight to a value,
  # and a clause after the last value must offer it or speak of the subject.
  - ['·[ @]*[-√]?(?:[\d∞⊤⊥]|[A-H]+\b|\w[-+*/^])', '¿']
  - ['[\d∞⊤⊥A-H](?:[^\d∞⊤⊥A-H]*\|)?(?=[^\d∞⊤⊥A-H]*$)(?=[^|]*·)[^|§]*\|', '¿']
  - ['[⊗⊘≠]|(?:⊤.*⊥|⊥.*⊤)(?! *§)|∨[| ]*∴', '¿']
