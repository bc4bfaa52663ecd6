# The whole harness on 500 model-written pairs made from six sentence patterns.
# It shows that everything works, and nothing about translation.
data: toy
train: toy.train
dev: toy.dev
test: [toy.test]
output: results/toy
seeds: [1, 2]
vocabulary: {shared: 400}
model: {layers: 1, width: 48, heads: 2, feed_forward: 96, dropout: 0, attention_dropout: 0}
training: {updates: 240, batch_sentences: 24, learning_rate: 0.01, warmup: 40, checkpoints: 3, bfloat16: false}
arms:
  C0: {level: C0}
  C4: {level: C4}
  best: {level: C6, slots: {practice: 0.3}}
