<!-- The title, notification, sound and announcement of new questions. It lies outside the panes, which a dialog silences. -->
<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { alerts } from './alerts.svelte.ts';
  import { readySound } from './chime.ts';
  import { goToCard } from './focus.ts';

  const waiting = $derived(live.help.length > 0 ? `(${live.help.length}) Help needed · ` : '');

  $effect(() => alerts.follow((id) => void goToCard(id)));

  const allowSound = () => alerts.sound.isOn && readySound();
</script>

<svelte:head><title>{waiting}{live.offline ? 'Offline · ' : ''}EvoLife Console</title></svelte:head>
<svelte:window onclick={allowSound} onkeydown={allowSound} />

<p class="unseen" aria-live="assertive">{live.help.length > 0 ? alerts.newest : ''}</p>
