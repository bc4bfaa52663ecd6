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
model:  # narrower at 50,000 pairs, so that one core can make enough updates
  layers: 2
  width: {10000: 256, 50000: 128}
  heads: 4
  feed_forward: {10000: 1024, 50000: 512}
  dropout: {10000: 0.2, 50000: 0.05}
  attention_dropout: {10000: 0.1, 50000: 0}
training:
  updates: {10000: 2000, 50000: 6400}
  batch_sentences: {10000: 192, 50000: 96}
  learning_rate: 0.003
  warmup: 300
  checkpoints: {10000: 1, 50000: 2}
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
  best: {level: C6, fit: true, slots: {rare: 4, agreement: 0.4, labels: false, respell: false}}  # chosen by search-slots.yaml
