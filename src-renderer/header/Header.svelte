<script lang="ts">
  import type { ConsoleInfo } from '../../src-main/api/records.ts';
  import logo from '../logo.svg';
  import { live } from '../client/live.svelte.ts';
  import { counted } from '../shared/format.ts';
  import { Compass, Moon, Question, StopSign, Sun } from '../shared/icons.ts';
  import { latch, stop } from '../shared/latch.ts';
  import { theme } from '../shared/theme.svelte.ts';
  import { view } from '../shared/view.svelte.ts';
  import { tour } from '../tour/tour.svelte.ts';
  import { tick } from 'svelte';

  const { info }: { info: ConsoleInfo | undefined } = $props();

  async function goToQueue() {
    view.enlarged = null;
    await tick();
    document.querySelector<HTMLElement>('#help-queue input')?.focus();
  }
</script>

<div class="bar row">
  <img src={logo} alt="" width="24" height="24" />
  <h1>EvoLife <span class="wide">Console</span></h1>
  {#if info?.demo}
    <span class="badge blue" title="What the demo learns is kept apart from your real memory">
      Demo memory
    </span>
  {/if}
  <span class="grows"></span>

  {#if live.help.length > 0}
    <button
      class={['button small attention', { beside: !view.enlarged }]}
      aria-label="{counted(live.help.length, 'question')} waiting"
      onclick={goToQueue}
    >
      <Question />{live.help.length}
    </button>
  {/if}
  {#if info}
    <span class="navigator row note wide" title="The Navigator that drives new tasks">
      <Compass />Navigator <strong>{info.navigator}</strong>
    </span>
    {#if tour.dismissed && info.suggestions.length > 0}
      <button class="button quiet wide" onclick={() => tour.setDismissed(false)}>Tour</button>
    {/if}
  {/if}
  <button
    class="button quiet icon"
    aria-label="Switch to the {theme.other} theme"
    title="Switch to the {theme.other} theme"
    onclick={() => theme.toggle()}
  >
    {#if theme.name === 'dark'}<Sun />{:else}<Moon />{/if}
  </button>
  <button class="button danger stop" onclick={() => stop(latch)}><StopSign />Stop all</button>
</div>

<style>
  .bar {
    height: 52px;
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    white-space: nowrap;
  }
  h1 {
    margin-right: 4px;
    font-size: 15px;
    letter-spacing: -0.01em;
  }
  h1 span {
    color: var(--muted);
    font-weight: 400;
  }
  .navigator {
    gap: 5px;
    margin: 0 4px 0 10px;
  }
  .navigator strong {
    max-width: 200px;
    overflow: hidden;
    color: var(--text);
    text-overflow: ellipsis;
  }
  .stop {
    height: 36px;
    padding: 0 18px;
    font-size: 14px;
  }
  /* On a wide screen the queue itself is in sight. */
  @media (width >= 1040px) {
    .beside {
      display: none;
    }
  }
  @media (width < 760px) {
    .wide {
      display: none;
    }
    .stop {
      padding: 0 10px;
    }
  }
  @media (width < 460px) {
    h1 {
      position: absolute;
      clip-path: inset(50%);
    }
  }
</style>
