// How learners get into a live class.
import { writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { ARRIVED, expect, test } from './support/class-room';

test.describe.configure({ timeout: 400_000 });

test('learners find the class and join it, or are told why they cannot', async ({ room, visitor }) => {
  const server = await room();
  const [teacher, ada, other] = await Promise.all(Array.from({ length: 3 }, () => visitor(server)));

  await test.step('the projected view has nothing of the teacher’s', async () => {
    await teacher.page.goto(server.teacher);
    await teacher.press('Project the join code');
    await teacher.page.reload();
    await expect(teacher.page.getByRole('main')).toContainText(`${server.site}Join code ${server.code}`);
    await expect(teacher.page.getByRole('img', { name: 'QR code of the address' })).toBeVisible();
    await teacher.expectAccessible('the projected view');
    expect(teacher.page.url() + (await teacher.page.content())).not.toContain(server.teacherToken);
    await teacher.page.goBack();
    await expect(teacher.page).toHaveURL(`${server.site}#/learn?page=class`);
  });

  await test.step('the bare address leads to joining', async () => {
    await ada.open();
    await ada.page.getByRole('link', { name: 'Go to the lessons' }).click();
    await ada.region('Live class').getByRole('link', { name: 'Join the class' }).click();
    await ada.page.getByLabel('Your name').fill('Ada');
    await ada.page.getByLabel('Join code').fill(server.code);
    await ada.button('Join').dblclick();
    await expect(ada.delivery).toHaveText(ARRIVED);
  });

  await test.step('a wrong token and a wrong code are refused', async () => {
    await other.open('#/learn?page=class&teacher=guess');
    await expect(other.page.getByText('This page needs the teacher’s address')).toBeVisible();
    await other.open('#/learn?join=WRONG');
    await expect(other.region('What your teacher will see')).toContainText('plain HTTP');
    await other.page.getByLabel('Your name').fill('Ada');
    await other.press('Join');
    await expect(other.alert).toContainText('not this class’s join code');
    await other.expectAccessible('joining');
    await other.page.getByLabel('Join code').fill(server.code.toLowerCase());
    await other.press('Join');
    await expect(other.delivery).toHaveText(ARRIVED);
  });

  const row = await test.step('two learners with one name are told apart', async () => {
    await ada.press('Ask for help');
    await ada.page.getByLabel('Your question').fill('Why?');
    await ada.press('Send');
    await ada.press('You asked for help');
    await expect(ada.page.getByLabel('Your question')).toHaveValue('Why?');
    await ada.page.keyboard.press('Escape');
    await ada.press('In class as Ada');
    const [label] = /Ada \(\w{6}\)/.exec(
      await ada.dialog.getByText('your teacher sees you as').textContent(),
    );
    await expect(teacher.region('Asking for help')).toContainText(label);
    return teacher.dialog.getByRole('listitem', { name: label });
  });

  await test.step('the teacher finds the way back, and is told of a damaged file', async () => {
    await teacher.open('#/learn');
    await teacher.region('Live class').getByRole('link', { name: 'Back to the class' }).click();
    writeFileSync(joinPath(server.folder, 'cut.json'), '{"format":');
    await expect(teacher.page.getByRole('list', { name: 'Problems' })).toContainText('cut.json');
  });

  await test.step('a learner who was removed cannot join a closed class', async () => {
    await teacher.press('Class settings');
    await expect(teacher.dialog.getByRole('listitem')).toHaveCount(2);
    await expect(row).toBeVisible();
    await teacher.page.getByRole('switch', { name: 'New learners may join' }).click();
    await teacher.press('Remove', row);
    await teacher.press('Yes, remove');
    await expect(teacher.dialog.getByRole('listitem')).toHaveCount(1);
    await ada.page.reload();
    await expect(ada.bar).toContainText('no longer sent');
    await ada.page.getByRole('link', { name: 'Join again' }).click();
    await ada.page.getByLabel('Join code').fill(server.code);
    await ada.press('Join');
    await expect(ada.page.locator('form').getByRole('alert')).toContainText('takes no new learners');
  });
});

test('the static site asks for nothing of a class, unless it is sent to join one', async ({ lab, page }) => {
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await lab.open('#/learn');
  await expect(lab.button('Progress report')).toBeVisible();
  expect(requested.filter((url) => /class\/(info|me)|class-bar|join-page|teacher-page/.test(url))).toEqual(
    [],
  );
  await lab.open('#/learn?join=ABC');
  await page.getByLabel('Your name').fill('Ada');
  await lab.press('Join');
  await expect(lab.alert).toContainText('the address that your teacher gave');
});
