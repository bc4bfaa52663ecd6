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
model: {layers: 2, width: 256, heads: 4, feed_forward: 1024, dropout: {10000: 0.15, 50000: 0.05}}
training:
  updates: {10000: 1200, 50000: 5000}
  batch_sentences: 192
  learning_rate: 0.003
  warmup: 300
  checkpoints: 1
decoding: {beam: 5, length_penalty: 1.5}
primary: best
arms:
  C0: {level: C0}
  C2: {level: C2, sizes: [10000]}
  C4: {level: C4}
  C0-slots: {level: C0, slots: true, sizes: [10000]}
  best: {level: C6, fit: true, slots: true}  # chosen by kftt-search.yaml
  shuffled: {like: best, shuffle: true, sizes: [10000]}
