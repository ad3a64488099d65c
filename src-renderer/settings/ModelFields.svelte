<script lang="ts">
  import type { Provider } from '../../src-main/api/models.ts';
  import type { ModelDraft } from './draft.ts';
  import { ADDRESSES, EFFORTS, PIXELS, PROVIDERS } from './providers.ts';

  let { provider = $bindable(), model = $bindable() }: { provider: Provider; model: ModelDraft } =
    $props();
  const needsAddress = $derived(provider === 'openai-compatible');

  // Open for a model that has advanced settings, and then left to the operator.
  let advanced = $state(false);
  $effect(() => {
    if (model.pixels !== 'auto' || model.reasoningEffort || (!needsAddress && model.url))
      advanced = true;
  });
</script>

{#snippet address()}
  <label class="field">
    Address
    <input
      type="url"
      bind:value={model.url}
      required={needsAddress}
      placeholder={needsAddress ? 'http://HOST:PORT/v1' : 'The provider’s own'}
    />
  </label>
{/snippet}

<div class="stack">
  <div class="pair">
    <label class="field">
      Provider
      <select bind:value={provider}>
        {#each Object.entries(PROVIDERS) as [value, name] (value)}
          <option {value}>{name}</option>
        {/each}
      </select>
    </label>
    <label class="field">
      Model name
      <input
        bind:value={model.name}
        required
        pattern=".*\S.*"
        maxlength="200"
        spellcheck="false"
        placeholder="As its {needsAddress ? 'server' : 'provider'} spells it"
      />
    </label>
  </div>
  {#if needsAddress}
    {@render address()}
    <div class="row wraps presets" role="group" aria-label="Usual addresses">
      {#each Object.entries(ADDRESSES) as [name, url] (name)}
        <button
          class={['badge', { blue: model.url === url }]}
          type="button"
          title={url}
          aria-pressed={model.url === url}
          onclick={() => (model.url = url)}
        >
          {name}
        </button>
      {/each}
    </div>
  {/if}
  <details bind:open={advanced}>
    <summary>Advanced</summary>
    <div class="pair">
      <label class="field" title="How the model gives a position in a picture">
        Pixel convention
        <select bind:value={model.pixels}>
          {#each Object.entries(PIXELS) as [value, name] (value)}
            <option {value}>{name}</option>
          {/each}
        </select>
      </label>
      <label class="field" title="How long the model may think before each decision">
        Reasoning effort
        <select bind:value={model.reasoningEffort}>
          <option value={undefined}>The provider’s own</option>
          {#each Object.entries(EFFORTS) as [value, name] (value)}
            <option {value}>{name}</option>
          {/each}
        </select>
      </label>
      {#if !needsAddress}{@render address()}{/if}
    </div>
  </details>
</div>

<style>
  .stack {
    gap: 10px;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    gap: 8px;
  }
  details .pair {
    margin-top: 8px;
  }
  .presets {
    margin-top: -3px;
  }
  .badge {
    height: 24px;
    padding: 0 10px;
    border-radius: 12px;
  }
  .badge:not(.blue):hover {
    color: var(--text);
  }
</style>
