<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { Spinner, StopSign } from '../shared/icons.ts';
  import { latch, stop, STOP_STATES, stopStateOf } from '../shared/latch.ts';

  const states = $derived(live.robots.map(stopStateOf).filter((state) => state !== null));
  const state = $derived(STOP_STATES.find((state) => states.includes(state)));
  const share = $derived(
    states.length < live.robots.length ? `${states.length} of ${live.robots.length}` : '',
  );
</script>

<svelte:boundary onerror={(error) => reportError(error)}>
  <span role="status" aria-label="Stop">
    {#if state}
      <span class="badge red">
        {#if state === 'Stopping…'}<Spinner class="spins" />{/if}
        {state}
        {#if state === 'Stopped'}{share}{/if}
      </span>
    {/if}
  </span>
</svelte:boundary>
<p id="stop-caveat" class="note">Not a hardware emergency stop</p>
<button
  class="button danger"
  aria-describedby="stop-caveat"
  aria-keyshortcuts="Shift+Escape"
  onclick={() => stop(latch)}
>
  <StopSign />Stop all
</button>

<style>
  button {
    height: 36px;
    padding: 0 18px;
    font-size: 14px;
  }
  [role='status'] {
    display: flex;
  }
  p {
    flex: none;
    font-size: 11px;
    line-height: 1.2;
    text-align: right;
  }
  @media (width >= 760px) {
    p {
      width: 8.4em;
      margin-right: 4px;
      white-space: normal;
    }
  }
  /* The banner says how Stop stands. */
  @media (width < 760px) {
    [role='status'] {
      display: none;
    }
    p {
      position: absolute;
      right: 14px;
      bottom: 4px;
    }
    button {
      padding: 0 10px;
    }
  }
</style>
