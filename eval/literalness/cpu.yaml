# The run in eval/results/en-zh, sized for one core.
#   python eval/literalness/small_model.py ted.tsv small
#   pretrans literalness train eval/literalness/cpu.yaml --corpus ted.tsv --model small -o run
corpus: ted.tsv
rankings: [words]
mdl: [20]
curriculum: [30]
seeds: [1, 2, 3]
training:
  model: small
  epochs: 4
  batch_size: 32
  learning_rate: 3.0e-3
  warmup: 0.1
  max_length: 128
labels: ../results/en-zh/test-model-labelled.tsv
