# Chapters 2, 3, 5 to 8 and 10, in the plan for four weeks (docs/plans.md).
format: 1
title:
  en: "Exam"
  it: "Esame"
  zh: "考试"
instructions:
  en: You have 90 minutes. You may use a calculator and the book's formula sheet.
  it: Hai 90 minuti. Puoi usare una calcolatrice e il formulario del libro.
  zh: 考试时间为 90 分钟。可以使用计算器和本书的公式表。
feedback: solutions
exercises:
  - id: ex-10-clinic
    points: {a: 3, b: 3}
  - id: ex-03-claims
    points: {a: 1, b: 1, c: 1, d: 3}
  - id: ex-05-claims
    points: {a: 1, b: 1, c: 1, d: 1, e: 2}
  - id: ex-10-signed
    points: {a: 2, b: 4, c: 4}
  - id: ex-07-one-value
    points: {a: 1, b: 1, c: 1, d: 1, e: 2}
  - id: ex-08-intervals
    points: {a: 3, b: 3}
