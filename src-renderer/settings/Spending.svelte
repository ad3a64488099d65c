<script lang="ts">
  import type { Caps } from '../../src-main/api/models.ts';
  import type { Usage } from '../../src-main/api/records.ts';
  import UsageFacts from '../shared/UsageFacts.svelte';
  import type { ModelDraft } from './draft.ts';

  const PRICES = [
    ['input', 'Input'],
    ['cachedInput', 'Cached'],
    ['output', 'Output'],
  ] as const;
  const PERIODS = ['task', 'day'] as const;

  interface Props {
    prices: ModelDraft['prices'];
    caps: Caps;
    today: Usage;
  }
  let { prices = $bindable(), caps = $bindable(), today }: Props = $props();
  const priced = $derived(Object.values(prices).some((price) => price !== null));
  const capsCost = $derived(caps.taskCost !== null || caps.dayCost !== null);
</script>

<div class="spending stack">
  <section class="stack">
    <div>
      <h3>Prices</h3>
      <p class="note">For a million tokens, in any one currency.</p>
    </div>
    <div class="prices">
      {#each PRICES as [key, name] (key)}
        <label class="note">
          {name}
          <input
            type="number"
            min="0"
            max="100000"
            step="any"
            aria-label="{name} price"
            placeholder={key === 'cachedInput' ? 'As input' : undefined}
            required={priced && key !== 'cachedInput'}
            bind:value={prices[key]}
          />
        </label>
      {/each}
    </div>
  </section>

  <section class="stack">
    <div>
      <h3>Caps</h3>
      <p class="note">Checked before each call to the model.</p>
    </div>
    <div class="caps note">
      <span></span><span>Tokens</span><span>Cost</span>
      {#each PERIODS as period (period)}
        <span>A {period}</span>
        <input
          type="number"
          min="1"
          placeholder="No cap"
          aria-label="Most tokens for a {period}"
          bind:value={caps[`${period}Tokens`]}
        />
        <input
          type="number"
          min="0.000001"
          step="any"
          placeholder="No cap"
          aria-label="Most cost for a {period}"
          bind:value={caps[`${period}Cost`]}
        />
      {/each}
    </div>
    {#if capsCost && !priced}<p class="warning">A cap on cost needs prices.</p>{/if}
  </section>

  <section class="stack" aria-label="Used today">
    <h3>Used today</h3>
    {#if today.calls > 0}
      <UsageFacts usage={today} />
    {:else}
      <p class="note">No calls since midnight.</p>
    {/if}
  </section>
</div>

<style>
  .spending {
    gap: 18px;
    padding: 16px 18px;
    background: var(--sunken);
  }
  section {
    gap: 6px;
  }
  .prices,
  .caps {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    align-items: center;
    gap: 4px 6px;
  }
  .caps {
    grid-template-columns: 44px repeat(2, minmax(0, 1fr));
  }
  label {
    display: grid;
    gap: 4px;
  }
  input {
    color: var(--text);
    font-size: 13px;
    appearance: textfield;
  }
  ::-webkit-inner-spin-button {
    display: none;
  }
  .warning {
    color: var(--amber);
    font-size: 12px;
  }
</style>
