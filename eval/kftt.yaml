# Japanese to English on KFTT. docs/experiment-results.md says which corpora to put in data/.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
test: [kftt.test]
output: results/ja-en
max_characters: 250
sizes: [10000, 50000]
vocabulary: {shared: 6000}
model: {layers: 2, width: 256, heads: 4, feed_forward: 1024, dropout: {10000: 0.3, 50000: 0.1}}
training:
  updates: {10000: 2000, 50000: 5000}
  batch_sentences: 192
  learning_rate: 0.002
  warmup: 300
  checkpoints: 3
decoding: {beam: 5, length_penalty: 1.5}
primary: best
arms:
  C0: {level: C0}
  C2: {level: C2, sizes: [10000]}
  C4: {level: C4}
  C0-slots: {level: C0, slots: true, sizes: [10000]}
  best: {level: C6, fit: true, slots: true}  # chosen by kftt-search.yaml
  shuffled: {like: best, shuffle: true, sizes: [10000]}
