import type { Model, Provider } from '../../src-main/api/models.ts';

export const PROVIDERS: Record<Provider, string> = {
  openai: 'OpenAI',
  anthropic: 'Anthropic',
  google: 'Gemini',
  'openai-compatible': 'OpenAI-compatible',
};

/** Where OpenAI-compatible servers listen unless they are told otherwise. */
export const ADDRESSES = {
  Ollama: 'http://127.0.0.1:11434/v1',
  'llama.cpp': 'http://127.0.0.1:8080/v1',
  vLLM: 'http://127.0.0.1:8000/v1',
  DeepSeek: 'https://api.deepseek.com/v1',
  Qwen: 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
};

export const PIXELS: Record<Model['pixels'], string> = {
  auto: 'By the model’s family',
  pixels: 'Pixels, x first',
  'xy-1000': '0 to 1000, x first',
  'yx-1000': '0 to 1000, y first',
};

export const EFFORTS: Record<NonNullable<Model['reasoningEffort']>, string> = {
  none: 'None',
  minimal: 'Minimal',
  low: 'Low',
  medium: 'Medium',
  high: 'High',
  xhigh: 'Very high',
  max: 'Most',
};
