# How people write numbers and formulas; words.yml has the words that they put round them.
# The static pages read both, so a pattern must mean the same in Python and in JavaScript.
# Each rule is [pattern, replacement], and the rules apply in order.

# Unicode normalisation would turn N² into N2 and 1½ into 11⁄2, so these come before it.
before:
  - ['[\u00ad\u200b-\u200f\u202a-\u202c\u2060\ufeff①-⑳]', '']
  - ['^\*\*(.*)\*\*$|^`(.*)`$', '$1$2']
  - ['~~.*?~~|\\tag\{[^{}]*\}', '']
  - ['（(\d\d?)）$', ' ($1)']
  - ['([⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿᴺᵈᵏⁱ]+)', '^($1)']
  - ['([₀-₉ₙₖ]+)', '_{$1}']
  - ['(\d+) ?([¼-¾⅐-⅞])', '($1+$2)']
  - ['([¼-¾⅐-⅞])', '($1)']
  # A Python string without r turns the start of \frac into a control character.
  - ['\x07(?=pprox)', '\a']
  - ['\x08(?=inom|ig)', '\b']
  - ['\x0c(?=rac)', '\f']
  - ['\x0d(?=ight|ceil|floor)', '\r']
  - ['\x09(?=imes|ext|frac|binom)', '\t']
  - ['\x0b(?=arepsilon|ert)', '\v']

characters:
  - ['[−–—‐]', '-']
  - ['[×·⋅∙∗]', '*']
  - ['[÷⁄∕]', '/']
  - ['[’ʼ]', "'"]
  - ['。', '.']
  - ['、', ', ']
  - ['【', '[']
  - ['】', ']']
  - ['\\\\(?=\s|$)', ';']
  - ['\$|\\[()\[\]]|\\(?:begin|end)\{(?:align|aligned|gather|equation|[pb]?matrix)\*?\}', '']
  - ['\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-z])|\\!|\\mathcal (?=[A-Z])', '']
  - ['\\(?:text|mathrm|mathcal|operatorname|boxed) ?\{([^{}]*)\}', ' $1 ']
  - ['\\[,;: ]|\\q?quad', ' ']
  - ['\{([,.])\}', '$1']
  - ['\\([%{}])', '$1']
  - ['\\geq?(?![a-z])|[≥⩾≧]', '>=']
  - ['\\leq?(?![a-z])|[≤⩽≦]|=<(?!=)', '<=']
  - ['\\neq?(?![a-z])', '≠']
  - ['\\(?:to|rightarrow)(?![a-z])|⟶', '→']
  # Values as a notebook displays them.
  - ['(^|[(\[,;=] *)(?:(?:np|numpy)\.(?:float|u?int)\d+|Decimal|mpf)\(''?([-+\d.e]+)''?\)(?= *(?:[,;)\]]|$))', '$1$2']
  - ['(^|[(\[,;=] *)(?:Fraction|Rational)\((-?\d+), ?(\d+)\)(?= *(?:[,;)\]]|$))', '$1$2/$3']
  - ['\b(?:np|numpy)\.(True|False)_', '$1']
  - ['^(?:np\.)?array\(([^()]*)\)$', '$1']
  - ['^([\d.,]+) ?~ ?(?=[\d.,]+[^-+*/^=]*$)', '$1 or ']
  - [' [:;]-?\)$', '']
  - ['\\approx|[≈≃≅~]=?', '=']

mathematics:
  - ['\*\*', '^']
  - [' ?[✓✔✅]$', '']
  - ['\b(?:math|np|numpy|sympy)\.(?=[a-z])', '']
  - ['(\d) ?(?:per ?cento?|pct)\b', '$1%']
  - ['\\times|\\cdot', '*']
  - ['(\d) ?x ?(?=10\^)', '$1*']
  - ['([1-9]\d{0,2}),(\d{3}) ?%', '$1.$2%']
  - ['\b(\d),(\d{3})(?=[eE][-+]?\d| ?\* ?10\^)', '$1.$2']
  - ['\\[dt](frac|binom)', '\$1']
  - ['\\(frac|binom) ?(\w) ?(\w)', '\$1{$2}{$3}']
  - ['\\(frac|binom) ?(\w) ?(?=\{)', '\$1{$2}']
  - ['\\(frac|binom)(\{[^{}]*\}) ?(\w)', '\$1$2{$3}']
  - ['\\div(?![a-z])', '/']
  - ['(^|[^A-Za-z])(?:nCr|COMBIN|Binomial|nchoosek|choose)(?=\([^()]*,)', '$1C']
  - ['\\sqrt ?\[([^\]]*)\]', '\root{$1}']
  - ['\\lceil', '⌈']
  - ['\\rceil', '⌉']
  - ['\\lfloor', '⌊']
  - ['\\rfloor', '⌋']
  - ['\\[lr]?vert', '|']
  - ['\| *H *\||#H', ' H ']
  - ['\|([^|]+)\|', ' abs($1)']
  - ['d_?(?:\{ *(?:vc|VC) *\}|vc|VC)', 'd']
  - ['\\(?=[A-Za-z])', ' ']
  - ['\s+', ' ']
  - ['\bln\^\(?(\d)\)? ?(\d+|\([^()]*\))', 'ln($2)^$1']
  - ['[Ll]og_(\d+|[a-z])', 'log_{$1}']
  - ['[Ll]og(2|10)(?![\d.,])', 'log_{$1}']
  # In the Chinese and Russian form the subscript is the total.
  - ['C_(\{[^{}]*\}|\d+|[A-Za-z]) ?\^(\{[^{}]*\}|\([^()]*\)|\d+|[A-Za-z])', 'C($1, $2)']
  - ['C\^(\{[^{}]*\}|\([^()]*\)|\d+|[A-Za-z]) ?_(\{[^{}]*\}|\d+|[A-Za-z])', 'C($2, $1)']
  - ['(^|[^\w)])(\d+|[A-Za-z]|\([^()]*\))C(\d+|[A-Za-z])\b', '$1C($2, $3)']
  - ['(\d)_(?=\d{3})', '$1']

# Traditional Chinese characters, and the simplified ones that the rules use.
simplified: [對錯誤確為於過萬億無窮兩負減與還當間並從數, 对错误确为于过万亿无穷两负减与还当间并从数]

"true": ["true", t, "yes", "y", v, vero, vera, sì, si, 正确, 对, 是, 是的, 真, ✓, ✔, ✅, √]
"false": ["false", f, "no", "n", falso, falsa, 错误, 错, 不对, 否, 不, 不是, 假, ✗, ✘, ❌, "*", x]
none: [none, none of them, nessuna, nessuno, nessuna opzione, 无, 没有, 都不是, 都不对, 都不选, ∅]

# Each small Greek letter is a symbol, by its name or its character. These names mean something else.
not greek: [ell, lam, pi, xi]
symbols: {varepsilon: eps, Δ: Delta}
constants: {e: e, E: e, pi: pi, π: pi}
functions: {ln: ln, Ln: ln, LN: ln, log: log, Log: log, lg: lg, exp: exp, EXP: exp, sqrt: sqrt, SQRT: sqrt,
            √: sqrt, root: root, frac: frac, binom: binomial, binomial: binomial, comb: binomial, factorial: factorial,
            floor: floor, ceil: ceiling, ceiling: ceiling, abs: abs, Abs: abs,
            min: min, Min: min, max: max, Max: max}

limits: {characters: 400, depth: 25, readings: 16}
