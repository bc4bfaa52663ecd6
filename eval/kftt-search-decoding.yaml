# How the models of kftt.yaml should decode. It names no test set, so only the dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search-decoding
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
decoding: {beam: 5, length_penalty: 1, longest: 45}
arms:
  C0: {level: C0}
  C0-length-1.2: {like: C0, decoding: {length_penalty: 1.2}}
  C0-cut-30: {like: C0, decoding: {longest: 30}}
  C0-uncut: {like: C0, decoding: {longest: 1000}}
  best: {level: C6, fit: true, slots: {labels: false, respell: false}}
  best-length-1.2: {like: best, decoding: {length_penalty: 1.2}}
  best-cut-30: {like: best, decoding: {longest: 30}}
  best-uncut: {like: best, decoding: {longest: 1000}}
