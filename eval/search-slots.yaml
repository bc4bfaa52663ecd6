# What the `best` arm of cpu.yaml hides, tried with a wider model. In search.yaml, hiding all rare words
# lost to hiding none, so these hide less. It names no test set.
data: data
train: tatoeba.train
dev: tatoeba.dev
output: results/ja-fr-search-slots
sample: first
sizes: [10000]
vocabulary: {shared: 6000}
model: {layers: 2, width: 256, heads: 4, feed_forward: 1024, dropout: 0.2}
training: {updates: 2000, batch_sentences: 192, learning_rate: 0.003, warmup: 300, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1.5}
arms:
  no-slots: {level: C6, fit: true}
  numbers-and-names: {level: C6, fit: true, slots: {kinds: [numbers, names], labels: false, respell: false}}
  rarest-words: {level: C6, fit: true, slots: {rare: 4, agreement: 0.4, labels: false, respell: false}}
