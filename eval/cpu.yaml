# The grid for a CPU. docs/experiment.md says which corpora to put in data/.
data: data
train: tatoeba.train
dev: tatoeba.dev
test: [tatoeba.test, pud.test, mgsm.test]
output: results/ja-fr
sample: first
sizes: [10000, 50000]
vocabulary: {shared: 6000}
model:
  layers: 2
  width: 128
  heads: 4
  feed_forward: 512
  dropout: {10000: 0.2, 50000: 0.05}  # at 50,000 pairs the model underfits
  attention_dropout: {10000: 0.1, 50000: 0}
training:
  updates: {10000: 4000, 50000: 6400}
  batch_sentences: 96
  learning_rate: 0.003
  warmup: 400
  checkpoints: {10000: 5, 50000: 4}
decoding: {beam: 5, length_penalty: 1.5}
arms:
  C0: {level: C0}
  C1: {level: C1, sizes: [10000]}
  C2: {level: C2, sizes: [10000]}
  C3: {level: C3, sizes: [10000]}
  C4: {level: C4}
  best: {level: C4, fit: true, swaps: 0.3, swap_alike: true}  # chosen by search.yaml
  shuffled: {like: best, shuffle: true, sizes: [10000]}
