<script lang="ts">
  import { isPhone } from '../client/device.ts';
  import { live } from '../client/live.svelte.ts';
  import { namesOf } from '../shared/format.ts';
  import { StopSign, Unplug, Warning, X } from '../shared/icons.ts';
  import { latch, release, stopStateOf } from '../shared/latch.ts';

  const named = (state: ReturnType<typeof stopStateOf>) =>
    namesOf(live.robots.filter((robot) => stopStateOf(robot) === state));
  const unconfirmed = $derived(named('Stop not confirmed'));
  const stopping = $derived(named('Stopping…'));
  const stopped = $derived(named('Stopped'));
</script>

{#if live.offline}
  <div class="banner row offline" role="alert">
    <Unplug />
    <p class="grows">
      <strong>The console is offline.</strong>
      What you see may be out of date, and Stop cannot reach the robots from here. Reconnecting…
    </p>
  </div>
{/if}

{#if latch.error}
  <div class="banner row failed" role="alert">
    <Warning />
    <strong class="grows">{latch.error}</strong>
    <button class="button small quiet icon" aria-label="Dismiss" onclick={() => latch.dismiss()}>
      <X />
    </button>
  </div>
{/if}

{#if unconfirmed || stopping || stopped}
  <div class="banner row latched" role="alert">
    <StopSign />
    <p class="grows">
      <strong>Stop is latched.</strong>
      {#if unconfirmed}
        Stop has not been confirmed for {unconfirmed}: the link is down. Use the robot’s own
        emergency stop.
      {/if}
      {#if stopping}Stopping {stopping}…{/if}
      {#if stopped}{stopped} stopped.{/if}
      {#if isPhone}Only the console can release it.
      {:else if !unconfirmed && !stopping}After Release, paused tasks still wait for Resume.{/if}
    </p>
    {#if !isPhone}<button class="button small" onclick={() => release(latch)}>
        Release all
      </button>{/if}
  </div>
{/if}

<style>
  .banner {
    min-height: 40px;
    padding: 6px 14px 6px 18px;
  }
  .offline {
    background: var(--text);
    color: var(--surface);
  }
  .failed {
    background: var(--red-wash);
    color: var(--red);
  }
  .latched {
    background: var(--red-fill);
    color: #fff;
  }
  .latched button {
    border-color: transparent;
    outline-color: #fff;
  }
</style>
