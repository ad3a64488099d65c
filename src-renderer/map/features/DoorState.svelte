<script lang="ts">
  import type { Door } from '../../../src-main/api/records.ts';
  import { lookOf } from './doors.ts';

  const BADGES = {
    'door-open': ['Open', 'green'],
    'door-closed': ['Closed', 'red'],
    'door-unknown': ['Unknown', null],
    'door-suggested': ['Review', 'amber'],
  };

  const { door }: { door: Door } = $props();
  const [word, colour] = $derived(BADGES[lookOf(door)]);
</script>

<span class={['badge', colour]}>{word}</span>
