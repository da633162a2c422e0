# Chapters 16 and 17, in the graduate plan (docs/plans.md).
format: 1
title:
  en: "Homework 4: boosting, compression and PAC-Bayes"
  it: "Compito 4: boosting, compressione e PAC-Bayes"
  zh: "作业 4：提升方法、样本压缩与 PAC-Bayes"
hints: yes
feedback: solutions
exercises:
  - id: ex-16-converse
    points: 5
  - id: ex-16-doubling
    points: 6
  - id: ex-17-order
    points: 3
  - id: ex-17-perceptron
    points: 6
  - id: ex-17-gibbs
    points: 5
