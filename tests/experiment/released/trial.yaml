train: toy.train
dev: toy.dev
test: toy.test
output: out
seeds: [1]
vocabulary: {shared: 300}
model: {layers: 1, width: 32, heads: 2, feed_forward: 32, dropout: 0}
training: {updates: 100, batch_sentences: 16, learning_rate: 0.01, warmup: 20, checkpoints: 2}
arms: {C0: {level: C0}, twin: {level: C0}, C4: {level: C4}}
