# What helps the `best` arm of kftt.yaml to copy. It names no test set, so only the dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search-copying
max_characters: 160
sizes: [50000]
seeds: [1]
vocabulary: {shared: 10000}
model:
  layers: 2
  width: 128
  heads: 4
  feed_forward: 512
  dropout: 0
  attention_dropout: 0
training:
  updates: 2400
  batch_sentences: 128
  optimizer: muon
  learning_rate: 0.008
  warmup: 50
  checkpoints: 1
decoding: {beam: 5, length_penalty: 1.2, longest: 45}
arms:
  swaps: {level: C6, fit: true, slots: true, swaps: 0.2, swap_alike: true}
  swaps-length-1.4: {like: swaps, decoding: {length_penalty: 1.4}}
