#!/bin/sh
# Trains an Eole Transformer with a shared vocabulary. The arguments are in the order of toy.yaml.
set -eu
model=$1
# Short names, so that no path has to be quoted in YAML.
ln -sf "$2" "$model/train.source"
ln -sf "$3" "$model/train.target"
ln -sf "$4" "$model/dev.source"
ln -sf "$5" "$model/dev.target"
ln -sf "$6" "$model/subwords.model"
shift 6
cd "$model"
cat > eole.yaml <<YAML
seed: $1
data:
  corpus: {path_src: train.source, path_tgt: train.target}
  valid: {path_src: dev.source, path_tgt: dev.target}
save_data: samples
overwrite: true
src_vocab: vocabulary.txt
share_vocab: true
transforms: [sentencepiece]
transforms_configs:
  sentencepiece: {src_subword_model: subwords.model, tgt_subword_model: subwords.model}
training:
  model_path: eole
  train_steps: $2
  save_checkpoint_steps: $2
  batch_size: $3
  learning_rate: $4
  optim: adam
  normalization: tokens
  label_smoothing: 0.1
  param_init_method: xavier_uniform
  dropout: [$9]
  num_workers: 0
  bucket_size: 4096  # the default reads a small corpus hundreds of times before the first update
model:
  architecture: transformer
  layers: $5
  hidden_size: $6
  heads: $7
  transformer_ff: $8
  share_embeddings: true
  share_decoder_embeddings: true
  embeddings: {word_vec_size: $6, position_encoding_type: SinusoidalInterleaved}
YAML
eole build_vocab -config eole.yaml --n_sample -1
eole train -config eole.yaml
