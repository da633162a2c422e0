# Chapters 6 to 8. It has a programming part, so `learnable assign --otter` applies.
format: 1
title:
  en: "Homework 2: growth functions and the VC bound"
  it: "Compito 2: funzioni di crescita e bound VC"
  zh: "作业 2：生长函数与 VC 界"
due: 2027-04-12 23:59
late:
  percent_per_day: 10
hints: yes
feedback: solutions
exercises:
  - id: ex-06-origin
    points: {a: 1, b: 2, c: 3}
  - id: ex-07-largest
    points: 3
  - id: ex-07-code
    points: 3
  - id: ex-07-solve
    points: 4
  - id: ex-08-intervals
    points: 4
