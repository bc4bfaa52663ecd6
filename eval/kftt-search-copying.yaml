# What helps the `best` arm of kftt.yaml to copy. It names no test set, so only the dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search-copying
max_characters: 160
sizes: [10000, 50000]
seeds: [1]
vocabulary: {shared: 10000}
model:
  layers: 2
  width: 128
  heads: 4
  feed_forward: 512
  dropout: {10000: 0.1, 50000: 0}
  attention_dropout: 0
training:
  updates: {10000: 800, 50000: 2400}
  batch_sentences: 128
  optimizer: muon
  learning_rate: {10000: 0.012, 50000: 0.008}
  warmup: 50
  checkpoints: 1
decoding: {beam: 5, length_penalty: {10000: 1, 50000: 1.2}, longest: {10000: 30, 50000: 45}}
arms:
  slots: {level: C6, fit: true, slots: true}
  swaps: {like: slots, swaps: 0.2, swap_alike: true}
