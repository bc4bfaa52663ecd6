# Candidates for the `best` arm of cpu.yaml, with a wider model and one seed each. It names no test set,
# so only the dev set can decide.
data: data
train: tatoeba.train
dev: tatoeba.dev
output: results/ja-fr-search
sample: first
sizes: [10000]
seeds: [1]
vocabulary: {shared: 6000}
model: {layers: 2, width: 256, heads: 4, feed_forward: 1024, dropout: 0.3, attention_dropout: 0.1}
training: {updates: 2000, batch_sentences: 192, learning_rate: 0.002, warmup: 300, checkpoints: 1}
decoding: {beam: 5, length_penalty: 1.5}
arms:
  C0: {level: C0}
  C0-dropout-0.4: {like: C0, model: {dropout: 0.4}}
  C0-pieces-3500: {like: C0, vocabulary: {shared: 3500}}
  C0-length-1: {like: C0, decoding: {length_penalty: 1}}
  slots: {level: C6, fit: true, slots: {labels: false, respell: false}}
  dropout-0.4: {like: slots, model: {dropout: 0.4}}
  pieces-3500: {like: slots, vocabulary: {shared: 3500}}
  length-1: {like: slots, decoding: {length_penalty: 1}}
  no-slots: {like: slots, slots: false}
  practice-0.2: {like: slots, slots: {practice: 0.2}}
  append: {like: slots, mode: append}
