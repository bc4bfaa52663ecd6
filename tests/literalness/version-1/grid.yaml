corpus: [corpus.en, corpus.fr]
rankings:
  words:
  machine:
    method: nmt
    guard: no
    mt_model: ""
mdl: [5%, 20]
curriculum:
seeds: [1, 2, 2]
training:
  prefix: ""
  learning_rate: 5e-5
labels: null
