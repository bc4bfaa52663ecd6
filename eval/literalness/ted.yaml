# The paper's question on a model trained from scratch, with a random split as the control.
# docs/literalness-results.md has the commands that make the folder ted/ beside this file.
corpus: ted/fine-tuning.tsv
test: ted/test.tsv
examples: examples.en
rankings: [words, alignment, random]
mdl: [20]
curriculum: [30]
seeds: [1, 2, 3]
training:
  model: ted/base
  updates: 312  # about one pass over the pairs
  batch_size: 48
  learning_rate: 1.0e-3
  warmup: 0.1
  label_smoothing: 0.1
  max_length: 96
  keep: last
