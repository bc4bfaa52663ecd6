# Whether the arms of kftt.yaml gain from training on clauses.
# It names no test set, so only the dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search-clauses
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
  positions: relative
training:
  updates: 2400
  batch_sentences: 128
  optimizer: muon
  learning_rate: 0.008
  warmup: 50
  checkpoints: 1
decoding: {beam: 5, length_penalty: 1.2, longest: 45}
arms:
  C0: {level: C0}
  C0-clauses: {like: C0, clauses: true}
  C0-clauses-20: {like: C0-clauses, decoding: {longest: 20}}
  C0-clauses-20-length-1.8: {like: C0-clauses-20, decoding: {length_penalty: 1.8}}
  whole: {level: C6, fit: true, slots: true, swaps: 0.2, swap_alike: true, decoding: {length_penalty: 1.4}}
  clauses: {like: whole, clauses: true}
  clauses-20: {like: clauses, decoding: {longest: 20}}
  clauses-20-length-1.8: {like: clauses-20, decoding: {length_penalty: 1.8}}
