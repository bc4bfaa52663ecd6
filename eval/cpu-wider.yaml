# Tatoeba's 10,000 pairs of cpu.yaml, with a wider model that trains for longer.
data: data
train: tatoeba.train
dev: tatoeba.dev
test: [tatoeba.test, pud.test]
output: results/ja-fr-wider
sample: first
sizes: [10000]
vocabulary: {shared: 6000}
model: {layers: 2, width: 256, heads: 4, feed_forward: 1024, dropout: 0.2, attention_dropout: 0.1}
training: {updates: 2000, batch_sentences: 192, learning_rate: 0.003, warmup: 300, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1.5}
primary: best
arms:
  C0: {level: C0}
  C1: {level: C1}
  C2: {level: C2}
  C3: {level: C3}
  C4: {level: C4}
  best: {level: C6, fit: true, slots: {rare: 4, agreement: 0.4, labels: false, respell: false}}  # chosen by search-slots.yaml
