# Blin (2022), for a machine with a GPU. Put Cjafr-v3 with its extension in data/ (or give --data)
# as train, val, pud.test and ted.test, each an untokenised .ja and .fr file.
# The model is the Transformer of OpenNMT-py's FAQ, with the paper's two changes: batches of 2048
# tokens, and word vectors of 256. The paper does not say how long it trained; 200,000 updates is
# the FAQ's figure. To analyse with its dictionary, add `dictionary: FOLDER_OF_UNIDIC_CWJ`.
data: data
train: train
dev: val
test: [pud.test, ted.test]
output: results/paper
sizes: [50000, 500000, all]  # all: 2.5 million
vocabulary: {source: 12000, target: 8000}
model: {layers: 6, width: 256, heads: 8, feed_forward: 2048, dropout: 0.1, attention_dropout: 0.1}
training:
  updates: 200000
  batch_tokens: 2048
  accumulate: 4
  schedule: noam
  learning_rate: 0.0014  # the peak of the FAQ's schedule: 2 / sqrt(256 * 8000)
  warmup: 8000
  adam_beta2: 0.998
  checkpoints: 40
  patience: 5
arms:
  C0: {level: C0}
  C1: {level: C1}
  C2: {level: C2}
  C3: {level: C3}
  C4: {level: C4}
  C2-shared: {like: C2, vocabulary: {shared: 16000}}
  C4-shared: {like: C4, vocabulary: {shared: 16000}}
