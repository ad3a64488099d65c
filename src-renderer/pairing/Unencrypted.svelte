<script lang="ts">
  import { Warning } from '../shared/icons.ts';
  import Notice from '../shared/Notice.svelte';
</script>

<Notice icon={Warning} amber>
  <strong>Not encrypted.</strong> Without the lab’s certificate, others on this network could see the
  robots’ pictures, or copy a phone’s token and answer in its name.
</Notice>
