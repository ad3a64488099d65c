<script lang="ts">
  import { access } from '../client/access.svelte.ts';
  import { theme } from '../shared/theme.svelte.ts';
  import PairingGate from './PairingGate.svelte';
  import PhoneConsole from './PhoneConsole.svelte';

  const codeInAddress = () => /^#pair=(.+)/.exec(location.hash)?.[1] ?? null;
  let code = $state(codeInAddress());

  function forgetCode() {
    history.replaceState(null, '', location.pathname);
    code = null;
  }

  $effect(() => {
    document.documentElement.dataset.theme = theme.name;
  });
</script>

<svelte:window onhashchange={() => (code = codeInAddress())} />

{#if access.token && !code}
  {#key access.token}<PhoneConsole />{/key}
{:else}
  {#key code}<PairingGate {code} ondone={forgetCode} />{/key}
{/if}
