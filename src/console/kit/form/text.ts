import { defineText } from '../text';

export const useText = defineText('form', {
  zh: {
    save: '保存',
    cancel: '取消',
    comment: '备注',
    addComment: '添加备注',
    stale: '这条记录刚被别人修改过，你的修改尚未保存',
    staleHelp: '载入最新内容后再保存。只有你改过的字段会保留你的填写。',
    staleReopen: '请记下你的修改，关闭后重新打开。',
    loadNewer: '载入最新内容',
    loadedNewer: '已载入最新内容，请核对后再保存',
    gone: '这条记录已不存在',
    clash: '别人也改了这一项，现在显示的是对方的内容',
    clashWith: '别人也改了这一项，现在显示的是对方的内容。你填写的是：{{mine}}',
    fault: '{{field}}：{{words}}',
  },
  en: {
    save: 'Save',
    cancel: 'Cancel',
    comment: 'Comment',
    addComment: 'Add comment',
    stale: 'Someone else has just changed this record, so your edit was not saved',
    staleHelp: 'Load the newer record, then save again. Fields that only you changed keep what you typed.',
    staleReopen: 'Note down your changes, then close this and open it again.',
    loadNewer: 'Load the newer record',
    loadedNewer: 'The newer record is loaded. Check it, then save again',
    gone: 'This record no longer exists',
    clash: 'Someone else changed this too, and theirs is shown',
    clashWith: 'Someone else changed this too, and theirs is shown. You had typed: {{mine}}',
    fault: '{{field}}: {{words}}',
  },
});
