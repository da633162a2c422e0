# Chapters 9, 11 and 12, in the graduate plan (docs/plans.md).
format: 1
title:
  en: "Homework 2: model selection, sharper bounds and lower bounds"
  it: "Compito 2: selezione del modello, bound più stretti e minorazioni"
  zh: "作业 2：模型选择、更紧的界与下界"
hints: yes
feedback: solutions
exercises:
  - id: ex-09-infinite
    points: 5
  - id: ex-11-halving
    points: 5
  - id: ex-11-singletons
    points: 4
  - id: ex-12-classes
    points: 5
  - id: ex-12-weight
    points: 5
