# Whether the arms of kftt.yaml gain from training on clauses.
# It names no test set, so only the dev set can decide.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
output: results/ja-en-search-clauses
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
  positions: {10000: absolute, 50000: relative}
training:
  updates: {10000: 800, 50000: 2400}
  batch_sentences: 128
  optimizer: muon
  learning_rate: {10000: 0.012, 50000: 0.008}
  warmup: 50
  checkpoints: 1
decoding:
  beam: 5
  length_penalty: {10000: 1, 50000: 1.2}
  longest: 45
arms:
  C0: {level: C0}
  C0-beam-10: {like: C0, decoding: {beam: 10}}
  C0-clauses: {like: C0, clauses: true, sizes: [50000]}
  C0-clauses-20: {like: C0-clauses, decoding: {longest: 20}}
  C0-clauses-20-length-1.8: {like: C0-clauses-20, decoding: {length_penalty: 1.8}}
  C0-clauses-20-beam-10: {like: C0-clauses-20-length-1.8, decoding: {beam: 10}}
  whole:
    level: C6
    fit: true
    slots: true
    swaps: 0.2
    swap_alike: true
    decoding: {longest: {10000: 30, 50000: 45}, length_penalty: {10000: 1, 50000: 1.4}}
  whole-beam-10: {like: whole, decoding: {beam: 10}}
  clauses: {like: whole, clauses: true}
  clauses-20: {like: clauses, decoding: {longest: 20}}
  clauses-20-length-1.4: {like: clauses-20, decoding: {length_penalty: 1.4}, sizes: [10000]}
  clauses-20-length-1.8: {like: clauses-20, decoding: {length_penalty: 1.8}}
  clauses-20-beam-10: {like: clauses-20-length-1.8, decoding: {beam: 10}}
  clauses-20-beam-20: {like: clauses-20-length-1.8, decoding: {beam: 20}, sizes: [50000]}
  clauses-20-length-2.4: {like: clauses-20, decoding: {length_penalty: 2.4}, sizes: [50000]}
  clauses-14-length-2.4: {like: clauses-20-length-2.4, decoding: {longest: 14}}
