# To sit on paper: learnable assign mock-exam.yml --pdf --versions 2 --out exam
format: 1
title:
  en: "Mock exam"
  it: "Simulazione d’esame"
  zh: "模拟考试"
instructions:
  en: You have 90 minutes. You may use a calculator and the book's formula sheet.
  it: Hai 90 minuti. Puoi usare una calcolatrice e il formulario del libro.
  zh: 考试时间为 90 分钟。可以使用计算器和本书的公式表。
feedback: solutions
exercises:
  - id: ex-10-clinic
    points: 6
  - id: ex-04-tests
    points: 4
  - id: ex-10-signed
    points: 10
    space: {a: 2 cm, b: 8 cm, c: 8 cm}
  - id: ex-07-one-value
    points: 8
  - id: ex-08-ghost
    points: {a: 1, b: 3, c: 2}
  - id: ex-09-srm
    points: 6
