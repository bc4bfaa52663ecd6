# The narrow model on Tatoeba, with more updates. It names no test set.
data: data
train: tatoeba.train
dev: tatoeba.dev
output: results/ja-fr-search-longer
sample: first
sizes: [10000]
seeds: [1]
vocabulary: {shared: 6000}
model: {layers: 2, width: 128, heads: 4, feed_forward: 512, dropout: 0.2, attention_dropout: 0}
training: {updates: 3200, batch_sentences: 128, optimizer: muon, learning_rate: 0.01, warmup: 50, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1.5}
arms:
  C0: {level: C0}
  best: {level: C6, fit: true, slots: {rare: 4, agreement: 0.4}, swaps: 0.2, swap_alike: true}
  C0-relative: {like: C0, model: {positions: relative, dropout: 0.15}}
  best-relative: {like: best, model: {positions: relative, dropout: 0.15}}
