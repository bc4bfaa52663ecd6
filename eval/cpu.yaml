# Japanese to French on Tatoeba, whose short sentences a CPU can train on.
# docs/experiment-results.md says which corpora to put in data/.
data: data
train: tatoeba.train
dev: tatoeba.dev
test: [tatoeba.test, pud.test]
output: results/ja-fr
sample: first
sizes: [10000, 50000]
vocabulary: {shared: 6000}
model:  # at 10,000 pairs, C0's best in search-longer.yaml
  layers: 2
  width: 128
  heads: 4
  feed_forward: 512
  dropout: {10000: 0.15, 50000: 0}
  attention_dropout: 0
  positions: relative
training:
  updates: 3200
  batch_sentences: 128
  optimizer: muon
  learning_rate: {10000: 0.01, 50000: 0.008}
  warmup: 50
  checkpoints: 1
decoding: {beam: 5, length_penalty: 1.5}
primary: best
arms:
  C0: {level: C0}
  C1: {level: C1, sizes: [10000]}
  C2: {level: C2, sizes: [10000]}
  C3: {level: C3, sizes: [10000]}
  C4: {level: C4, sizes: [10000]}
  C0-separate: {like: C0, vocabulary: {source: 4500, target: 3000}, sizes: [10000]}
  C4-separate: {like: C0-separate, level: C4, sizes: [10000]}
  best:  # chosen by search-narrow.yaml and search-longer.yaml
    level: C6
    fit: true
    slots: {rare: 4, agreement: 0.4}
    swaps: 0.2
    swap_alike: true
    decoding: {beam: 10}
