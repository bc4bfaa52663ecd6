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
model:  # narrower at 50,000 pairs, so that one core can make enough updates
  layers: 2
  width: {10000: 256, 50000: 128}
  heads: 4
  feed_forward: {10000: 1024, 50000: 512}
  dropout: {10000: 0.15, 50000: 0.05}
  attention_dropout: {10000: 0.1, 50000: 0}
training:
  updates: {10000: 1200, 50000: 5000}
  batch_sentences: {10000: 192, 50000: 96}
  learning_rate: 0.003
  warmup: 300
  checkpoints: {10000: 1, 50000: 2}
decoding: {beam: 5, length_penalty: 1.5}
primary: best
arms:
  C0: {level: C0}
  C2: {level: C2, sizes: [10000]}
  C4: {level: C4}
  C0-slots: {level: C0, slots: true, sizes: [10000]}
  best: {level: C6, fit: true, slots: true}  # chosen by kftt-search.yaml
  shuffled: {like: best, shuffle: true, sizes: [10000]}
