"""Ways of typing a number. The library and the static page are both tested on them."""

from math import inf, log, log2, pi, sqrt

from learnable.answers import Key

# (text, kind, value)
READABLE = [
    *[
        (text, "number", 0.05)
        for text in ("0,05", "0{,}05", ".05", ",05", "０．０５", "0。05", "5%", "5 ％", "1/20")
    ],
    *[
        (text, "number", 0.05)
        for text in (r"$\frac{1}{20}$", "\frac{1}{20}", r"5\%", "5e-2", "5×10⁻²", "δ = 0.05")
    ],
    *[
        (text, "integer", 452957)
        for text in ("452,957", "452.957", "452 957", "452'957", "452\u202f957", r"452\,957")
    ],
    *[
        (text, "integer", 180)
        for text in ("１８０", "N ≥ 180", r"$N \geq 180$", "N>=180", "180 examples", "1\u200b80")
    ],
    *[
        (text, "integer", 180)
        for text in ("≈180", "about 180.", "180个样本", "Answer: 180", "180.0", "⌈179.992⌉")
    ],
    *[(text, "integer", 45) for text in ("C(10,2)", "C_{10}^2", "C₁₀²", r"\binom{10}{2}", r"{10 \choose 2}")],
    *[
        (text, "integer", 7)
        for text in ("log2 128", "log_2(128)", "log₂128", r"\log_{2} 128", "lg 128", "log(128, 2)")
    ],
    *[(text, "integer", inf) for text in ("inf", "∞", r"\infty", "Infinito", "无穷", "d = +∞")],
    ("\binom{10}{2}", "integer", 45),
    *[
        (text, "integer", 81)
        for text in ("3^4 = 81", "|H| = 3^4 = 81", "N ≥ 80.2 ≈ 81", "|1 - 82|", "81C1", "np.sqrt(6_561)")
    ],
    *[(text, "number", 0.05) for text in ("1/20 = 0.05", "0.05 (5%)", "5 percent", "0.0500…", "ε =< 0.05;")],
    *[(text, "number", 0.25) for text in ("np.float64(0.25)", "Fraction(1, 4)", "p = Decimal('0.25')")],
    *[(text, "integer", 56) for text in ("np.int64(56)", "β = 56", "8C3", "7 x 8", "7x(3 + 5)", "56 splits")],
    ("9,411%", "number", 0.09411),
    ("2 x 0.85^9", "number", 2 * 0.85**9),
    ("1.03 million", "number", 1030000),
    ("C(200,100)/C(200,100)", "integer", 1),
    ("1,301", "integer", 1301),
    ("1,234,567", "integer", 1234567),
    ("1.234,5", "number", 1234.5),
    ("1,234.5", "number", 1234.5),
    ("0,125", "number", 0.125),
    ("2.718", "number", 2.718),
    ("45万", "integer", 450000),
    ("3×10⁵", "integer", 300000),
    ("3 x 10^5", "integer", 300000),
    ("2e+3", "integer", 2000),
    ("9.1E-9", "number", 9.1e-9),
    ("10⁻³", "number", 0.001),
    ("1½", "number", 1.5),
    ("−0,5", "number", -0.5),
    ("2^3", "integer", 8),
    ("2**3", "integer", 8),
    ("2^3^2", "integer", 512),
    ("-2^2", "integer", -4),
    ("(-2)^3", "integer", -8),
    ("8/4/2", "integer", 1),
    ("7-2-1", "integer", 4),
    ("5!", "integer", 120),
    ("m_H(4) = 14", "integer", 14),
    ("|H| = 3^4", "integer", 81),
    ("floor(ln(1000)/ln(10))", "integer", 3),
    ("2 ln 3", "number", 2 * log(3)),
    ("log 8", "number", log(8)),
    ("log(0,05)", "number", log(0.05)),
    ("log2(10)", "number", log2(10)),
    ("√2", "number", sqrt(2)),
    (r"\sqrt[3]{8}", "number", 2),
    ("2π", "number", 2 * pi),
    ("max(2, 3)", "integer", 3),
    ("(ln 81 + ln(1/0,01))/0,05", "number", log(8100) / 0.05),
    (r"\frac{1}{0.05}\ln\left(\frac{81}{0.01}\right)", "number", log(8100) / 0.05),
]

# (text, kind, one reading, the other)
AMBIGUOUS = [
    ("1,301", "number", "1301", "1.301"),
    ("548.000", "integer", "548 ", "548000"),
    ("0.6 (3/5)", "number", "0.6.", "0.6*(3/5)"),
    ("N > 179", "integer", "179", "180"),
    ("1/2 ln 3", "number", "1/2*ln(3)", "1/(2*ln(3))"),
    ("ln 2/0.05", "number", "ln(2)/0.05", "ln(2/0.05)"),
    ("log(8,2)", "number", "ln(8.2)", "log(8, 2)"),
]

UNREADABLE = [
    *(
        "",
        "  ",
        "many",
        "1 2",
        "1 1/2",
        "1,2,3",
        "12,34,567",
        "(1",
        "1)",
        "1 +",
        "180 or 181",
        "180 for x1 = 2",
        "x1 = 1, x2 = 2",
        "N",
    ),
    *(
        "1/0",
        "0^-1",
        "ln 0",
        "sqrt(-1)",
        "(-8)^(1/3)",
        "2.5!/2",
        "log(2, 1)",
        "nan",
        "1j",
        "0x10",
        "٣",
        "<b>1</b>",
    ),
    *("__import__('os').getcwd()", "().__class__", "lambda: 1", "[1 for x in (1,)]", "1\x00"),
]

TWINS = Key(0.04, slips={"confidence": 0.028794, "delta left out": 0.028761})
MESSAGES = Key(548, slips={"rounded down": 547})
CEILING = Key(0.094113, figures=4, relation="<=")
# (kind, key, status, slip, texts)
VERDICTS = [
    ("integer", MESSAGES, "right", "", ["548.000", "548,000", "548 messages", "548 test emails suffice."]),
    (
        "integer",
        MESSAGES,
        "right",
        "",
        ["547.4 -> 548", r"547.4 \to 548", "N > 547.4, so N ≥ 548", "N => 548"],
    ),
    ("integer", MESSAGES, "right", "", ["547.4 ⇒ 548", "547.4, which rounds up to 548", "548 (rounded up)"]),
    (
        "integer",
        MESSAGES,
        "right",
        "",
        ["548 (547.4)", "547.4 (548)", "at least 548", "548 or more", "m ≥ 548"],
    ),
    ("integer", MESSAGES, "wrong", "rounded down", ["547.000", "547.4 -> 547", "N ≥ 547"]),
    ("integer", MESSAGES, "wrong", "", ["547.356", "548 thousand", "548.000.000"]),
    (
        "integer",
        MESSAGES,
        "unreadable",
        "",
        ["N <= 548", "N ≤ 548", "at most 548", "N = at most 548", "N<548"],
    ),
    ("integer", MESSAGES, "unreadable", "", ["N != 548", "N!=548", "N ≠ 548", r"N \neq 548", "not N = 548"]),
    (
        "integer",
        MESSAGES,
        "unreadable",
        "",
        ["548 or fewer", "547 (548)", "547.4 -> N <= 548", "548 millions", "548 tenths"],
    ),
    ("integer", Key(548000), "right", "", ["548.000", "548,000", "N ≥ 548 000"]),
    ("integer", Key(120), "right", "", ["5!=120"]),
    ("integer", Key(3), "unreadable", "", ["d >= 3", "d <= 3", "at least 3"]),
    ("integer", Key(253, relation="<="), "right", "", ["b <= 253", "at most 253 bits"]),
    ("integer", Key(253, relation="<="), "unreadable", "", ["b >= 253", "N >= 253"]),
    ("number", Key(0.6), "right", "", ["0.6 (3/5)", "0.6(3/5)", "3/5 (0.6)", "60% (0.6)", "0.6 (= 3/5)"]),
    ("number", Key(0.6), "unreadable", "", ["0.7 (7/10)", "0.6 (3/4)"]),
    ("number", Key(0.36), "right", "", ["0.6 (3/5)", "0.6 (1 - 0.4)"]),
    ("number", Key(5 / 9), "right", "", ["0.56 (5/9)", "5/9 (0.56)", "0.556 (3 s.f.)"]),
    ("number", Key(2718.47), "right", "", ["2.720", "2,720", "2718"]),
    ("number", Key(1.301), "right", "", ["1.301", "1,301"]),
    ("number", CEILING, "right", "", ["0.09411", "0.09412", "9,411%", "E_out ≤ 0.09411", "ε ≥ 0.09411"]),
    ("number", CEILING, "right", "", ["Pr[E_out(g) > 0.15] < 0.09412", "P(X >= 3) = 0.09411"]),
    ("number", CEILING, "unreadable", "", ["E_out >= 0.09411", "E_out > 0.09411", "E <> 0.09411"]),
    ("number", CEILING, "wrong", "close", ["0.0945", "0.09413"]),
    ("number", CEILING, "wrong", "too few figures", ["0.0941", "0.094", "9%"]),
    ("number", Key(0.463), "wrong", "too few figures", ["0.46", "0.5"]),
    ("number", Key(0.0761), "wrong", "percent", ["7.61", "0.0761%"]),
    ("number", TWINS, "wrong", "confidence", ["0.02879", "0.0288"]),
    ("number", TWINS, "wrong", "delta left out", ["0.02876", "0.0287"]),
    ("number", Key(0.04024), "right", "", ["0.040 (4.02%)", "0.0402 (4%)", "4% (0.0402)", "0.0402 (95%)"]),
    ("integer", MESSAGES, "right", "", ["548 [547.4]", "548 <= N"]),
    ("integer", MESSAGES, "unreadable", "", ["548 >= N", "548 (500)"]),
    ("formula", Key("C(n+1, 2)"), "right", "", ["(n+1) choose 2", "(n+1 choose 2)"]),
    ("formula", Key("C(n, k) 2^k"), "right", "", ["n choose k * 2^k", "2^k n choose k", "(n su k)*2^k"]),
    ("number", Key(0.1), "wrong", "close", ["0.0999"]),
    ("number", Key(0.2, slips={"base 10": 0.086859}, figures=4), "wrong", "base 10", ["0.0869", "0.08686"]),
    (
        "formula",
        Key("2n^2 + 1"),
        "right",
        "",
        ["1 + 2n + 4*n!/(2!*(n-2)!)", "1 + 2N + 4 NC2", "2n^2 + 1 tests"],
    ),
    ("formula", Key("2n^2 + 1"), "wrong", "", ["2n^2 + 1 + 0*ln(n - 25)", "n^n^n"]),
    ("formula", Key("2n^2 + 1"), "unreadable", "", ["t <= 2n^2 + 1", "t != 2n^2 + 1", "2n^2 + 1 + a - b"]),
    (
        "formula",
        Key("C(n, k) 2^k"),
        "right",
        "",
        ["nCk * 2^k", "C(n,k) x 2^k", "2^k n!/(k!(n-k)!)", "(n)Ck 2^k"],
    ),
]
ARCS = Key("N^2 - N + 2")
# Answers among words, and answers with two readings. Each text holds several, parted by |.
VERDICTS += [
    (kind, key, status, slip, "|".join(texts).split("|"))
    for kind, key, status, slip, *texts in [
        (
            "integer", MESSAGES, "right", "",
            "I get 548|the least N is 548|548 messages (rounded up from 547.4)|(a) 548|**548**|548, not 547",
            "548 or so",
            "548, because ln(81/0.01)/0.05 = 547.4|N ≥ 547.4, round up to 548|Since N >= 547.4, N = 548",
            "548 samples with probability at least 0.95|548 for eps = 0.05|548 as N must be an integer",
            "Servono almeno 548 messaggi|N e' 548|è pari a 548|547,4 arrotondato per eccesso: 548|ca. 548",
            "548封|答：至少548封|五百四十八|548个以上|548（向上取整）|因为N≥547.4，所以N=548|N的最小值為548",
        ),
        ("integer", MESSAGES, "wrong", "rounded down", "we need 547 messages|servono 547 esempi|需要547封"),
        (
            "integer", MESSAGES, "unreadable", "",
            "548 or 549|548 o forse 547|548或549|548, 549",
            "548 (maybe 549)|548 or less|548? no, 547|548 -> 549",
            "547, since 548 is too many|547 rather than 548",
            "548 is not enough|548不够|548 non bastano|不是548",
            "more than 548|half of 548|twice 548|log of 548|548 per class, 1096 in total|2 x 548",
        ),
        (
            "integer", MESSAGES, "unreadable", "",
            "548 is wrong|548 is rubbish|548 seems small|548 makes little sense|548, which is absurd",
            "548 (wrong)|548 (not really)|548? no|548 because of the bound. That is wrong.|547 is wrong",
            "I first got 548|the wrong answer is 548|anything other than 548|after 548|~~548~~",
            "548 is a bound on something else|548 for sure is nonsense|548 as N is wrong|548 for N is wrong",
            "it is not N = 547 + 1 = 548|N = 500 or N = 547 + 1 = 548|548 with eps = 0.05 is wrong",
            "548 è sbagliato|548 mi sembra strano|548 sono pochi|diverso da 548|escludo 548",
            "548是错的|548太小了|548有问题|548（错）|548好像很奇怪|排除548|Answer - 548",
        ),
        (
            "integer", MESSAGES, "right", "",
            "548 as N is an integer",
            "548 is the answer|548 is enough|548 (547 is too small)|547 is too small, so 548|~~547~~ 548",
            "we need 548 messages to be safe|548 è il minimo|548 esempi sono sufficienti|548个就够了",
        ),
        (
            "integer", MESSAGES, "unreadable", "",
            "only a fool would say 548|548, said my friend, but she is mistaken|548, said my friend",
            "(a) only a fool would say N = 548|The answer is 548. Nobody believes that.",
            "548 (said nobody ever)|548 or 547.4|547!",
            "solo uno sciocco direbbe 548|548, dice il mio amico|只有傻瓜才会说548|548，这种说法纯属胡扯",
        ),
        (
            "integer", MESSAGES, "right", "",
            "548!|548!!|It is 548! Done!|I think it's 548|548！|(2) 548|Fa 548|548次错误",
            "the size of the training sample is about 548",
            "548, by the finite class bound|applying the bound we get 548|代入公式计算可得548|548个训练样本",
        ),
        (
            "integer", MESSAGES, "unreadable", "",
            "forget 548|forget 547|the tempting trap is 548|548 my foot|most students answer 548|548 ❌",
            "far from 548|548 can go|548 by mistake|548 (this is not the answer)|548? As if.|548, good try",
            "I got 548 because I misread the bound|548 because the bound says so, although I reject it",
            "dimentica 548|scarto 548|548 un corno|si può fare meglio di 548",
            "别选548|548才怪|548就算了|548，再见",
        ),
        (
            "integer", MESSAGES, "right", "",
            "we need 548 widgets|548 because the bound must hold simultaneously|By Corollary 3.4, N = 548",
            "allora 548|548 righe|ci vogliono 548 esempi|所以548|548条|548种",
            "经计算，结果为548|smallest N: 548",
        ),
        (
            "integer", MESSAGES, "right", "",
            "548x|x548|548 times as many|548, which is more than 500|548 customers|548 (rounded down)",
            "ok so it settles on 548, hope that's right|l'ho fatto a mano e viene 548|老师，548，谢谢",
            "枚举了一下，548种|548位|548 digits|548零件|it gets 548 wrong",
        ),
        (
            "integer", MESSAGES, "unreadable", "",
            "547/548|547-548|547~548|548 (549 is also possible)|548 (I get 549)|548 (549 with rounding)",
            "548 (anche 549)|548（549也行）|548? lol|548 is a weak answer|548, more than the correct 500",
        ),
        ("integer", Key(3), "right", "", "la terza|the 3rd class|第三类"),
        ("integer", Key(3), "unreadable", "", "两三个|the second or the third"),
        ("integer", Key(45), "right", "", "C(2,10)|C_2^10|C(10,2)"),
        ("integer", Key(5), "wrong", "", "1 + 4 + C(4,2)|4!"),
        ("formula", Key("C(n, k) 2^k"), "right", "", "C(k,n) 2^k|C_k^n 2^k|C(n,k) 2^k!|C(n,k) 2^k (2)"),
        ("formula", ARCS, "right", "", "2C(2,N) + 2|N^2-N+2 (2)|N^2-N+2（3）|N^2-N+2 ... (1.2)|(2) N^2-N+2"),
        ("formula", Key("N + 1", over={"N": range(3, 9)}), "wrong", "", "C(N,2) + N + 1|N ln(2)"),
        ("formula", Key("N + 1"), "unreadable", "", "(N + 1)!|(N + 1)(2)"),
        ("integer", Key(1141), "right", "", "一千一百四十一"),
        ("number", Key(2 / 3), "right", "", "0.667 to three significant figures|66.7 pct|零点六六七"),
        ("number", Key(2 / 3), "unreadable", "", "0.667 or maybe 0.670|0.66...|the complement of 0.667"),
        ("formula", Key("C(n, k) 2^k"), "right", "", "C(n, k) * 2^k or so|C(n, k) * 2^k I think"),
        ("formula", Key("C(n, k) 2^k"), "unreadable", "", "C(n, k) * 2^k is wrong|(n k) 2^k|2^n or so"),
        ("integer", Key(0), "right", "", "zero|none|0 errori|nessuno|零个"),
        ("integer", Key(19), "right", "", "VC-dim = 19|VCdim(H) = 19|La dimensione VC è 19|VC维是十九"),
        ("number", Key(0.00025), "right", "", "2.5 x 10-4|2.5 e-4|2,500e-4|2.5 times 10^-4|百分之0.025"),
        ("number", Key(5 / 6), "right", "", "0.8(3)|5 su 6|六分之五|5/6 ≈ 0.83|5/6 or 0.833|0·833"),
        ("number", Key(0.7), "unreadable", "", "2.5 x 10-4|4.024 e-2|0.8(3)|0,6 periodico|0.7 or 0.8"),
        ("number", Key(sqrt(0.5)), "right", "", "√2/2|√1/2|0.707 as N → ∞|0.707 (3sf)|radice di 0,5"),
        ("number", Key(-0.1), "right", "", "the gap is -0.1|minus 0.1|meno 0,1|负0.1"),
        (
            "formula", ARCS, "right", "",
            "on N points it is N^2-N+2|m(N) = N^2-N+2 for all N",
            "N al quadrato meno N più 2|N2-N+2|N x (N-1) + 2",
            "增长函数为N^2-N+2|2nCr(N,2)+2|m* = N^2-N+2|N^2-N+2 or N(N-1)+2",
            "N^2-N+2, because an arc has 2 ends",
        ),
        (
            "formula", ARCS, "unreadable", "",
            "N^2-N+2 or 2^N|twice N^2-N+2|less than N^2-N+2|N^2-N+2 times k|N, N^2-N+2|sum of N^2-N+2|2xN",
            "N^2-N+2 plus something|N^2-N+2 over N|the square of N",
        ),
        ("formula", Key("1/(2N)"), "right", "", r"1/2N|\frac1{2N}|\frac12\frac1N"),
        ("formula", Key("N/2"), "right", "", "1/2N"),
        ("formula", Key("N/3"), "wrong", "", "1/2N"),
        ("formula", Key("exp(-2N eps^2)"), "right", "", "e^-2Nε^2|e^-2 N eps^2"),
        ("formula", Key("ln(2/delta)/eps"), "wrong", "ceiling or floor", "ceil(ln(2/delta)/eps)|⌊ln(2/δ)/ε⌋"),
    ]
]  # fmt: skip
# The same for the kinds that a page asks with buttons, or leaves to Python.
IN_SENTENCES = [
    (kind, key, status, "", "|".join(texts).split("|"))
    for kind, key, status, *texts in [
        (
            "truth", Key(False), "right",
            "falsa|錯誤|False, because the true error can rise",
            "The claim is false.|not true|non è vera|不一定成立",
            "No, it does not|False, it is only true on average|这个说法是错的|Answer: F",
        ),
        ("truth", Key(False), "wrong", "Vera|對|正確|True, since the gap is 0.02|not false|sì, vale sempre"),
        (
            "truth", Key(False), "unreadable",
            "true or false|可能对也可能错|False? No, true|False, or maybe not",
            "The converse is true|I don't know",
        ),
        (
            "choice", Key("C"), "right",
            "Step C|step c|Il passaggio C|选C|C: the union bound is missing|C (A and B are fine)|C, not B",
        ),
        ("choice", Key("C"), "wrong", "Step B|答案是B|B, because C is fine"),
        ("choice", Key("C"), "unreadable", "B or C|not C|C is fine, D is wrong|不是C"),
        ("choice", Key("C"), "unreadable", "C is fine|C holds|C va bene|C没问题|C is wrong|after C"),
        ("choice", Key("C"), "right", "The wrong step is C|C is the answer|C: wrong use of the labels"),
        ("truth", Key(False), "unreadable", "false is wrong|I first thought false"),
        ("truth", Key(False), "unreadable", "only a fool would say false"),
        ("truth", Key(False), "unreadable", "False, said my friend, but she is mistaken"),
        ("choice", Key("C"), "unreadable", "only a fool would pick C"),
        (
            "choice", Key("C"), "unreadable",
            "forget C|C, said nobody ever|C: a tempting distractor|C, that one is bogus",
            "C, this is not the answer",
            "C, wrong according to the theorem|C, nessuno ci crede|C (depennata)|C，这是干扰项|C，不选",
        ),
        ("truth", Key(True), "unreadable", "True. Not!|True, but the theorem disagrees"),
        ("truth", Key(True), "unreadable", "Vero, come no|正确，才怪"),
        ("choice", Key("C"), "right", "C, it recycles the test set|C, manca l'indipendenza|C，不满足独立性"),
        ("truth", Key(True), "right", "yes that would be fine|是的，这样做没问题|vero per il lemma di Sauer"),
        ("truth", Key(True), "unreadable", "True, false also possible|partly true|No, it holds|True, 50/50"),
        ("choice", Key("C"), "unreadable", "C和D二选一吧|C (also D)|C, D(?)|C, a poor choice for the bound"),
        ("choices", Key("AD"), "unreadable", "one of A and D|A、D其中一个|A(D)"),
        ("points", Key([1, 2]), "unreadable", "forget 1, 2"),
        ("choices", Key("ACD"), "right", "选ACD|Options A, C and D qualify|sono A, C ed D|A, C, D (not B)"),
        ("points", Key([(1, 0), (0, 1)]), "right", "the points (1,0) and (0,1)|取点(1,0)和(0,1)"),
        ("points", Key([1, 2]), "unreadable", "the points 1, 2 or 3|not 1, 2"),
    ]
]  # fmt: skip

TOO_BIG = [
    *("9^9^9", "9**9**9**9", "1e999999999", "99999999!/2", "C(10^99, 10^50)", "exp(exp(exp(9)))"),
    *("(" * 10**6, "(" * 150 + "1" + ")" * 150, "-" * 390 + "1", "9" * 5000, "2^" * 150 + "2"),
]
