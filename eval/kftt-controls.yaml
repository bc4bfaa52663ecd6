# The levels and the controls on KFTT, with a wider model and Adam. Its recorded runs cut no sentence.
data: data
source: ja
target: en
train: kftt.train
dev: kftt.dev
test: [kftt.test]
output: results/ja-en-controls
max_characters: 160
sizes: [10000]
vocabulary: {shared: 10000}
model: {layers: 2, width: 256, heads: 4, feed_forward: 1024, dropout: 0.15, attention_dropout: 0.1}
training: {updates: 1200, batch_sentences: 192, learning_rate: 0.003, warmup: 300, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1.5}
primary: best
arms:
  C0: {level: C0}
  C2: {level: C2}
  C4: {level: C4}
  C0-slots: {level: C0, slots: {labels: false, respell: false}}
  best: {level: C6, fit: true, slots: {labels: false, respell: false}}
  shuffled: {like: best, shuffle: true}
