<script lang="ts">
  import { onMount } from 'svelte';
  import { live } from '../client/live.svelte.ts';
  import Banners from '../header/Banners.svelte';
  import StopAll from '../header/StopAll.svelte';
  import Alerting from '../help/Alerting.svelte';
  import { goToCard } from '../help/focus.ts';
  import HelpQueue from '../help/HelpQueue.svelte';
  import PhotoAnswer from '../help/PhotoAnswer.svelte';
  import logo from '../logo.svg';
  import MapPane from '../map/MapPane.svelte';
  import Contained from '../shared/Contained.svelte';
  import { counted } from '../shared/format.ts';
  import { Question } from '../shared/icons.ts';
  import Loading from '../shared/Loading.svelte';
  import { operator } from '../shared/operator.svelte.ts';
  import PhotoViewer from '../shared/PhotoViewer.svelte';
  import { view } from '../shared/view.svelte.ts';
  import PhoneRobots from './PhoneRobots.svelte';

  let headerHeight = $state(0);

  onMount(() => live.follow());
</script>

<header bind:offsetHeight={headerHeight}>
  <div class="bar row">
    <img src={logo} alt="" width="28" height="28" />
    <div class="grows">
      <h1>EvoLife</h1>
      <p class="note one-line">{operator.name}</p>
    </div>
    {#if live.help.length > 0}
      <button
        class="button attention"
        aria-label="{counted(live.help.length, 'question')} waiting"
        onclick={() => goToCard()}
      >
        <Question />{live.help.length}
      </button>
    {/if}
    <StopAll />
  </div>
  <Contained name="The banners"><Banners /></Contained>
  <Alerting />
</header>

<div style:--header-height="{headerHeight}px">
  <main inert={view.covered}>
    {#if live.snapshots > 0}
      <div><Contained name="The help queue"><HelpQueue /></Contained></div>
      <div><Contained name="The map"><MapPane suggestions={[]} /></Contained></div>
      <div><Contained name="The list of robots"><PhoneRobots /></Contained></div>
    {:else}
      <Loading words="Connecting to the console…" />
    {/if}
  </main>
  <Contained name="The photo">
    {#if typeof view.dialog === 'object' && view.dialog && 'pointFor' in view.dialog}
      <PhotoAnswer {...view.dialog} />
    {:else if view.enlarged}
      <PhotoViewer {...view.enlarged} />
    {/if}
  </Contained>
</div>

<style>
  header {
    position: sticky;
    top: 0;
    z-index: 3;
  }
  .bar {
    position: relative;
    height: 78px;
    padding: 0 14px 18px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    line-height: 1.25;
  }
  main {
    max-width: 720px;
    margin: auto;
    isolation: isolate;
  }
  main > div {
    display: flex;
    flex-direction: column;
  }
  main :global(.map-pane) {
    min-height: min(460px, 60dvh);
  }
</style>
