# The exam of the Italian course's plan (docs/plans.md), out of 30:
#   learnable assign italian-exam.yml --tex --versions 2 --out exam
format: 1
language: it
title:
  en: "Final exam"
  it: "Esame finale"
  zh: "期末考试"
instructions:
  en: You have 2 hours. You may use a calculator and the book's formula sheet.
  it: Hai 2 ore. Puoi usare una calcolatrice e il formulario del libro.
  zh: 考试时间为 2 小时。可以使用计算器和本书的公式表。
feedback: solutions
exercises:
  - id: ex-01-flaw
    parts: [a]
    points: 2
  - id: ex-10-clinic
    points: 6
  - id: ex-10-sentences
    points: 3
  - id: ex-10-signed
    points: 10
  - id: ex-10-boxes
    points: 9
