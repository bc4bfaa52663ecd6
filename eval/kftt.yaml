# Japanese to English on KFTT. docs/experiment-results.md says which corpora to put in data/.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
test: [kftt.test]
output: results/ja-en
max_characters: 160
sizes: [10000, 50000]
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
decoding:  # C0's best in kftt-search-decoding.yaml
  beam: 5
  length_penalty: {10000: 1, 50000: 1.2}
  longest: 45
primary: best
arms:
  C0: {level: C0}
  C2: {level: C2, sizes: [10000]}
  C4: {level: C4}
  C0-slots: {level: C0, slots: true, sizes: [10000]}
  best:  # chosen by the kftt-search files
    level: C6
    fit: true
    slots: true
    swaps: 0.2
    swap_alike: true
    clauses: true
    decoding: {longest: 20, length_penalty: {10000: 1.4, 50000: 1.8}}
  shuffled: {like: best, shuffle: true, sizes: [10000]}
