# The model's settings for kftt.yaml at 10,000 pairs. It names no test set, so only the dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search-narrow
max_characters: 160
sizes: [10000]
seeds: [1]
vocabulary: {shared: 10000}
model: {layers: 2, width: 128, heads: 4, feed_forward: 512, dropout: 0.1, attention_dropout: 0}
training: {updates: 800, batch_sentences: 128, optimizer: muon, learning_rate: 0.012, warmup: 50, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1, longest: 45}
arms:
  C0: {level: C0}
  C0-dropout-0: {like: C0, model: {dropout: 0}}
  C0-dropout-0.2: {like: C0, model: {dropout: 0.2}}
  C0-relative: {like: C0, model: {positions: relative}}
  best: {level: C6, fit: true, slots: true, swaps: 0.2, swap_alike: true, decoding: {longest: 30}}
