<script lang="ts">
  import { Check, Minus, X } from './icons.ts';

  const RESULTS = {
    passed: { icon: Check, name: 'Passed' },
    warning: { icon: null, name: 'Warning' },
    failed: { icon: X, name: 'Failed' },
    skipped: { icon: Minus, name: 'Skipped' },
  };

  const { result }: { result: keyof typeof RESULTS } = $props();
  const { icon: Icon, name } = $derived(RESULTS[result]);
</script>

<span class={result} role="img" aria-label={name}>
  {#if Icon}<Icon />{:else}!{/if}
</span>

<style>
  span {
    display: grid;
    place-items: center;
    width: 18px;
    height: 18px;
    border-radius: 50%;
    background: var(--hover);
    color: var(--muted);
    font-size: 12px;
    font-weight: 700;
  }
  span :global(.lucide) {
    width: 12px;
    height: 12px;
  }
  .passed {
    background: var(--green-wash);
    color: var(--green);
  }
  .warning {
    background: var(--amber-fill);
    color: var(--on-amber);
  }
  .failed {
    background: var(--red-fill);
    color: #fff;
  }
</style>
