# All the chapters, in the graduate plan (docs/plans.md).
format: 1
title:
  en: "Final exam"
  it: "Esame finale"
  zh: "期末考试"
instructions:
  en: You have 3 hours. You may use a calculator and the book's formula sheet.
  it: Hai 3 ore. Puoi usare una calcolatrice e il formulario del libro.
  zh: 考试时间为 3 小时。可以使用计算器和本书的公式表。
feedback: solutions
exercises:
  - id: ex-07-nearly-constant
    points: 8
  - id: ex-12-target
    points: 4
  - id: ex-15-bound
    points: 6
  - id: ex-16-alpha
    points: 8
  - id: ex-17-certificate
    points: 6
  - id: ex-17-claims
    points: 8
